/* Who sat where in a round, and how an event stands. A closed round is summed up in each player's
 * row; the round in play is added as it is read, so that a result changes only its own table's
 * rows.
 */
#ifndef STORE_EVENT_STANDINGS_H
#define STORE_EVENT_STANDINGS_H

#include "store/event.h"

struct event_seat {
    char player[ID_SIZE];
    int arrival; /* The player's number in the event, from 1. */
    int table;   /* Its number, from 1. */
    bool finished, absent, won, has_score;
    char why_void[sizeof "unknown_game"]; /* Empty unless its table was void. */
    int64_t score;
    int rank, points; /* Once finished. Provisional while a solo round is open. */
};

/* By table, and then by seat. Free `seats`. */
struct event_seats {
    struct event_seat *seats;
    int count;
};

struct event_seats event_seats_read(struct db *db, const char *code, int round);

enum { NO_SCORE = -1 };

struct event_standing {
    struct player player; /* The name is "?" for someone who is banned or deleted. */
    bool banned, deleted, away, removed;
    bool has_played; /* They were seated in some round. */
    int arrival, bots_met;
    int points, rank;
    int previous_rank; /* Before the round in play or just played; 0 if they had not played. */
    int16_t scores[EVENT_MAX_ROUNDS];  /* Each round's points, or NO_SCORE. */
    uint16_t tables[EVENT_MAX_ROUNDS]; /* Their table's number in each round, or 0. */
    const struct event_seat *seat;     /* In the round in play or just played, or NULL. */
};

struct event_standings {
    /* First the `listed`, by rank and then by arrival. The rest have no rank: they were removed, or
     * had not played when they were banned or deleted, or when the event ended. */
    struct event_standing *rows;
    int listed, count;
    struct event_seats seats; /* Of the round in play or just played. */
};

struct event_standings event_standings_read(struct db *db, const struct event *event);
void event_standings_free(struct event_standings *standings);
/* Sums the round in play up in the rows of its players. */
void event_standings_settle(struct db *db, const struct event *event);

/* {id, name, guest}, with "hidden" for someone banned, or "deleted". */
void event_write_player(struct buffer *out, const char *key, const struct event_standing *row);
void event_write_organiser(struct db *db, struct buffer *out, const struct event *event);

#endif
