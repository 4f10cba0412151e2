/* A room: its people, the match that they play, and the plan for the next one.
 *
 * Whatever changes who is in a room, or what it plays, ends with room_settle, which derives the
 * rest: who hosts, which timers run, and what the lobby shows.
 */
#ifndef ROOMS_ROOM_H
#define ROOMS_ROOM_H

#include "rooms/client.h"
#include "rooms/plan.h"

enum {
    ROOM_MAX_MEMBERS = 2048,
    ROOM_LISTED_SPECTATORS = 32,
    TITLE_MAX_CHARACTERS = 60,
    DATE_SIZE = sizeof "2000-01-01",
    NO_SEAT = -1
};

struct member {
    struct member *next; /* In order of arrival. */
    struct room *room;
    struct client *client; /* NULL while away, and for a bot. */
    int seat;
    bool in_match;   /* That seat is theirs in room->match. */
    bool wants_seat; /* False for someone who asked to watch. */
    bool is_bot;
    bool covered; /* Has gone, and a bot plays their seat until the match ends. */
    bool ready;
    enum bot_level level;
    int points;
    struct bot_turn *turn;
    struct timer hold;
    struct player player;
};

#define FOR_EACH_MEMBER(name, room)                                                                \
    for (struct member * (name) = (room)->members; (name); (name) = (name)->next)

/* Who had a seat of the match; it outlasts their being in the room. */
struct entrant {
    struct player player; /* Its id is empty for a seat that nobody had. */
    bool is_bot, left;
    bool never_came; /* Away when the match began, and ever since. */
};

struct room {
    struct hub *hub;
    char code[ROOM_CODE_SIZE];
    struct member *members;
    int64_t seq;

    struct match *match; /* NULL in phase "waiting". */
    char match_id[ID_SIZE];
    int64_t clock_origin_ms; /* The steady time at which the match's clock read 0. */
    int64_t started_at;
    bool suspended; /* Its clock stands still until a player is back. */
    bool rated;
    bool assisted;        /* A bot covered someone. */
    char date[DATE_SIZE]; /* Of a daily board. */
    struct entrant *lineup;
    int lineup_count;
    char *over;        /* The `over` message's fields, as an object. */
    struct deal *deal; /* Being worked out; moves and starts wait for it. */
    struct plan plan;

    struct member *host; /* NULL only while no person is in the room. */
    bool host_stands_in; /* A spectator has the role while the players are away. */
    int64_t host_safe_until_ms;
    int member_count, online_count;
    audience bot_seats;

    char title[TEXT_SIZE(TITLE_MAX_CHARACTERS)];
    char password_hash[TOKEN_HASH_SIZE]; /* Empty for none. */
    char password_salt[ID_SIZE];
    bool is_private, locked, quick, unsaved;
    int64_t created_at;
    json_t *kicked, *muted; /* Arrays of ids, or NULL. */

    struct room *next_unsaved;
    struct timer wake, linger, host_handover, auto_start, crowd_update;
};

/* Takes the plan. The room is not open to anyone until room_open. */
struct room *room_create(struct hub *hub, struct plan plan);
void room_open(struct room *room);
/* Frees it, open or not, and tells nobody. */
void room_destroy(struct room *room);
/* Tells its members, and deletes it for good. */
void room_close(struct room *room);

struct room *room_find(const struct hub *hub, const char *code);
void room_settle(struct room *room);
/* Has it stored at the end of this turn. */
void room_mark_unsaved(struct room *room);

static inline bool room_is_playing(const struct room *room) {
    return room->match && !room->match->wait.over;
}

/* Those of the match in play, or else of the next. */
static inline const struct game_terms *room_terms(const struct room *room) {
    return room_is_playing(room) ? &room->match->terms : &room->plan.terms;
}

static inline bool member_is_person(const struct member *member) {
    return !member->is_bot && !member->covered;
}

static inline int member_viewer(const struct member *member) {
    return member->in_match ? member->seat : VIEWER_SPECTATOR;
}

#endif
