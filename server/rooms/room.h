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
    socket_id socket;      /* That client's, so that a broadcast need not fetch the client. */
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
    struct identity *player;
    struct member *next_of_player;
};

#define FOR_EACH_MEMBER(name, room)                                                                \
    for (struct member * (name) = (room)->members; (name); (name) = (name)->next)

/* Who had a seat of the match; it outlasts their being in the room. */
struct entrant {
    struct identity *player; /* Nobody, for a seat that was never taken. */
    bool is_bot, left;
    bool never_came; /* Away when the match began, and ever since. */
};

struct room_password {
    char salt[ID_SIZE], hash[TOKEN_HASH_SIZE];
};

struct room {
    /* What a move reads comes first, to share cache lines. */
    struct hub *hub;
    struct member *members;
    int64_t seq;
    struct match *match;     /* NULL in phase "waiting". */
    struct deal *deal;       /* Being worked out; moves and starts wait for it. */
    int64_t clock_origin_ms; /* The steady time at which the match's clock read 0. */
    audience bot_seats;
    struct task wake;
    char match_id[ID_SIZE];
    bool suspended; /* The match's clock stands still until a player is back. */

    bool rated;
    bool assisted;        /* A bot covered someone. */
    char date[DATE_SIZE]; /* Of a daily board. */
    int64_t started_at;
    struct entrant *lineup;
    char *over; /* The `over` message's fields, as an object. */
    struct plan plan;
    int lineup_count;

    int member_count, online_count;
    bool host_stands_in; /* A spectator has the role while the players are away. */
    struct member *host; /* NULL only while no person is in the room. */
    int64_t host_safe_until_ms;

    char code[ROOM_CODE_SIZE];
    bool is_private, locked, quick, unsaved;
    char *title;
    struct room_password *password; /* NULL for none. */
    int64_t created_at;
    json_t *kicked, *muted; /* Arrays of ids, or NULL. */

    struct room *next_unsaved;
    struct payer payer; /* The host, or else someone who is online, or else whoever was last. */
    struct fair_entry *empty_entry;
    int64_t lingers_until_ms;
    struct timer linger, host_handover;
    struct task auto_start, crowd_update;
};

/* Takes the plan. The room is not open to anyone until room_open. */
struct room *room_create(struct hub *hub, struct plan plan, struct payer payer);
void room_open(struct room *room);
/* Takes the plan. */
void room_set_plan(struct room *room, struct plan plan);
void room_set_title(struct room *room, const char *title);
/* An empty `hash` is no password. */
void room_set_password(struct room *room, const char *salt, const char *hash);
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
