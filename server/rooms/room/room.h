/* A room: its people, the match that they play, and the choice of the next one.
 *
 * A person is someone whom the room has ever admitted, and lasts as long as it does. A member is a
 * person's presence: online, or away for a while with their seat held.
 */
#ifndef ROOMS_ROOM_H
#define ROOMS_ROOM_H

#include "rooms/common/player_index.h"
#include "rooms/play/play.h"

enum { ROOM_MAX_MEMBERS = 2048, ROOM_LISTED_SPECTATORS = 32, TITLE_MAX_CHARACTERS = 60 };

struct person {
    struct person *next; /* In line for a seat: whoever has waited longest is first. */
    struct room *room;
    struct member *member;   /* NULL while they are not in the room. */
    struct identity *player; /* After a restart it may have no name, until they are back. */
    struct player_link of_player;
    uint32_t likeness; /* Of that name. */
    int points;
    int twin; /* From 2, if an earlier person's name looks like theirs; else 0. */
    bool muted, removed;
    bool muted_for_now, removed_for_now; /* By a kept room's stand-in, so until the room rests. */
    bool visit_noted;                    /* The store knows that they came to this kept room. */
    bool stranger;                       /* Came by quick play. */
    bool reserved;                       /* Has a seat at this table. */
    bool came;                           /* And has been there. */
    bool watches; /* Had asked to watch, when their absence outlasted the hold. */
    bool played;  /* Has had a seat in room->play.match. */
    bool banned;
    bool has_left; /* Of their own accord, which costs their place in line. */
};

struct member {
    struct member *next; /* In order of arrival. */
    struct room *room;
    struct person *person;
    struct listener *listener; /* NULL while away, and for a bot. */
    int seat;
    int place;       /* In line, from 1, while seats are short; else 0. */
    bool in_match;   /* That seat is theirs in room->play.match. */
    bool wants_seat; /* False for someone who asked to watch. */
    bool is_bot;
    bool covered; /* Has gone, and a bot plays their seat until the match ends. */
    bool ready;
    bool sought_match; /* Sent `quick_play`, and the match that it asks for has yet to start. */
    bool idle;         /* Did nothing as host while others were ready, and nothing since. */
    bool hold_expired; /* Nobody was waiting then, so they kept the seat. */
    enum bot_level level;
    struct timer hold;
};

#define FOR_EACH_PERSON(name, room)                                                                \
    for (struct person * (name) = (room)->people; (name); (name) = (name)->next)
#define FOR_EACH_MEMBER(name, room)                                                                \
    for (struct member * (name) = (room)->members; (name); (name) = (name)->next)

/* Makes a room a table of an event: see table.h. Its times are Unix times. */
struct table {
    struct room *room;
    char event[ID_SIZE];
    int round, number, limit_s;
    int64_t began_at, starts_at; /* Of its round; and of its match, at the latest. */
    int64_t restored_at;         /* When it came back from a crash or another node; else 0. */
    match_ms skipped_ms;         /* Of its match's clock, which the limit does not count. */
    match_ms hurried_turn;       /* When the turn of an idle seat would end. */
    int hurried_ticks, failed_starts;
    bool started, has_result;
    bool has_news;       /* An arrival, a finish or a leaver that the store has yet to hear of. */
    audience done_seats; /* Those that had finished or left when that was last checked. */
    bool called_off;     /* The store has ended it. */
    struct task step, tick;
};

struct room_password {
    char salt[ID_SIZE], hash[TOKEN_HASH_SIZE];
};

struct room {
    struct channel channel;
    struct play play;
    struct hub *hub;
    struct game_choice next;
    json_t *firsts; /* By game id, the seat after the one that began its last match; or NULL. */

    struct person *people;
    struct member *members;
    int person_count, member_count;
    struct person *owner; /* Whose room it is. NULL at a table, and once all have left. */
    struct member *host;  /* The owner, or a stand-in. NULL at a table, and in an empty room. */
    bool host_stands_in;  /* A spectator has the role while the players are away. */
    int64_t host_safe_until_ms;
    struct table *table;     /* NULL for an ordinary room. */
    struct keeping *keeping; /* NULL unless it is kept; then it always has an owner. */
    struct chat_line *chat;

    char code[ROOM_CODE_SIZE];
    bool is_private, locked, quick, unsaved;
    bool locked_for_now; /* By a kept room's stand-in, so until the room rests. */
    bool to_be_kept;     /* By its `create`, while the room is not yet open. */
    bool invited;        /* A game for one gets more seats when someone comes for one. */
    bool voided; /* Its last match was void, and nothing has been started or chosen since. */
    char *title;
    struct person *namesake;        /* Whose name the title is, or NULL. */
    struct room_password *password; /* NULL for none. */
    int64_t created_at;
    size_t saved_bytes;

    struct room *next_unsaved;
    struct fair_entry *empty_entry;
    int64_t lingers_until_ms;
    struct timer linger, host_handover;
    struct task auto_start, crowd_update;
};

/* Takes the choice. The room is not open to anyone until room_open. */
struct room *room_create(struct hub *hub, struct game_choice choice, struct payer payer);
void room_open(struct room *room);
/* Takes the choice. */
void room_set_next(struct room *room, struct game_choice choice);
void room_set_title(struct room *room, const char *title);
/* An empty `hash` is no password. */
void room_set_password(struct room *room, const char *salt, const char *hash);

struct room *room_find(const struct hub *hub, const char *code);

static inline void room_mark(struct room *room, unsigned changes) {
    channel_mark(&room->channel, changes);
}

/* Where it is counted. */
static inline struct holdings *room_holdings(const struct room *room) {
    return room->table ? &room->hub->table_counts : &room->hub->room_counts;
}

/* All of a table's people come in one moment, and go in another. */
static inline bool room_is_in_rush(const struct room *room) {
    return room->table && !play_is_on(&room->play);
}

/* All hear of a seat's change at once; in a crowd, a spectator's can wait, and in a rush anyone's.
 */
static inline void member_mark_changed(const struct member *member) {
    bool can_wait = member->seat == NO_SEAT || room_is_in_rush(member->room);
    room_mark(member->room, can_wait ? CHANGE_CROWD : CHANGE_PRESENCE);
}

static inline bool room_is_attended(const struct room *room) {
    return room->channel.listeners;
}

/* Those of the match in play, or else of the next. */
static inline const struct game_terms *room_terms(const struct room *room) {
    return play_is_on(&room->play) ? &room->play.match->terms : &room->next.terms;
}

/* The one on show: that of its match, also when that is over, or else the next. */
static inline const struct game *room_game(const struct room *room) {
    return room->play.match ? room->play.match->game : room->next.game;
}

static inline bool room_is_gathering(const struct room *room) {
    return room->table && !room->table->started;
}

static inline bool member_is_person(const struct member *member) {
    return !member->is_bot && !member->covered;
}

static inline bool person_wants_seat(const struct person *person) {
    return person->member ? person->member->wants_seat : !person->watches;
}

static inline int member_match_seat(const struct member *member) {
    return member->in_match ? member->seat : NO_SEAT;
}

#endif
