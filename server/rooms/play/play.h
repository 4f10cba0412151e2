/* A room's match: its clock, and the way of every step to the journal and the listeners. This floor
 * knows seats and who had them, and nothing of the room's members.
 */
#ifndef ROOMS_PLAY_H
#define ROOMS_PLAY_H

#include "base/calendar.h"
#include "rooms/common/channel.h"
#include "rooms/common/identity.h"

/* Nearly twice the longest pause between a page's tries to connect. */
enum { RECONNECT_MS = 15000 };

/* Who had a seat of the match; it outlasts their being in the room. */
struct entrant {
    struct identity *player; /* Nobody, for a seat that was never taken. */
    struct bot_turn *turn;
    enum bot_level level; /* Of the bot that has the seat, or would cover it. */
    int twin;             /* Tells them from an earlier person of that name; else 0. */
    int points;           /* What the match earned them. */
    bool is_bot, left;
    bool never_came; /* Away when the match began, and until somebody had finished or left. */
    bool unstaked;   /* In a rated match: has neither asked for it nor moved in it. */
};

struct play {
    /* What a move reads comes first, to share cache lines. */
    struct hub *hub;
    struct channel *channel;
    struct match *match;           /* NULL in phase "waiting". */
    struct deal *deal;             /* Being worked out; moves and starts wait for it. */
    struct look_ahead *look_ahead; /* NULL unless a seat's socket has asked for it. */
    int64_t clock_origin_ms;       /* The steady time at which the match's clock read 0. */
    audience bot_seats;
    audience missed, missed_twice; /* Seats whose last turn, and last two, ran out. */
    const char *table_code;        /* Of its room, if that is an event's table; else NULL. */
    audience finished_seats;       /* At a table, as of the last step. */
    struct task wake;
    char match_id[ID_SIZE];
    bool suspended; /* The match's clock stands still until a player is back. */

    bool rated;

    bool ended;           /* It is over or void, and the room has yet to hear of that. */
    bool assisted;        /* A bot covered someone. */
    char date[DATE_SIZE]; /* Of a daily board. */
    int lineup_count;
    struct entrant *lineup;
    int64_t started_at;
    /* While its only player is away, the Unix time at which its clock read 0; else 0. */
    int64_t unattended_origin_ms;
    audience awaited; /* The seats that a suspended real-time match waits for. */
    struct timer await_deadline;
    char *over; /* The `over` message's fields, as an object. */
};

static inline bool play_is_on(const struct play *play) {
    return play->match && !play->match->wait.over;
}

/* A game of turns with no timer, which one seat can hold up for good. */
static inline bool play_waits_without_limit(const struct play *play) {
    return play_is_on(play) && play->match->terms.by_turns &&
           play->match->wait.wake_at == GAME_NEVER;
}

match_ms play_clock_ms(const struct play *play);

/* Applies an input now, after the wakes that are due. It may end the match. */
bool play_input(struct play *play, struct game_input input, struct refusal *why);
/* Runs the wakes that are due. It may end the match. */
void play_catch_up(struct play *play);
/* Puts the clock forward to the next wake, and runs that. Returns by how much. */
match_ms play_skip_to_wake(struct play *play);
/* Stores and tells the step in the hub's scratch space. `by` is a seat, or NO_SEAT. */
void play_publish_step(struct play *play, int by);

/* Stops the clock and stores its reading; downtime is not match time. */
void play_suspend(struct play *play);
/* A real-time match of several first waits a while for every seat that is still in it. */
void play_resume(struct play *play);
/* Says which seats' people are away. An absence is not downtime: a match whose only player is away
 * is never suspended, and its clock runs on in the store too. */
void play_note_absences(struct play *play, audience away);

#endif
