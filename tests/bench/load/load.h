/* What the load generator's files share. A dialect gets clients seated and reads their messages;
 * a game plays once they are, and checks what comes back. */
#ifndef LOAD_LOAD_H
#define LOAD_LOAD_H

#include "bench/load/options.h"
#include "bench/load/wire.h"

enum { SNAKE_TICK_MS = 100, BOARD_SIDE = 16, NS_A_MS = 1000000, NS_A_SECOND = 1000000000 };

struct client {
    struct wire wire;
    struct load *load;
    struct room *room; /* NULL for an idle one. */
    int seat;          /* From options.players up: a spectator. */
    bool seated;
    int64_t seq, diffs; /* The last that it saw, and how many in this round or match. */
    int matches;        /* That it has asked boardgame.io for. */
    char token[80];
};

struct room {
    struct client *clients;
    int number, seated;
    char code[32];
    bool played; /* Since it was last seated. */

    /* Flags: one round is in flight at a time. */
    int64_t rounds, sent_ns, owed_since_ns;
    int diffs_due, rounds_owed, order_count, order[MAX_PLAYERS];

    /* Snake. */
    int64_t tick_zero_ns;
    struct buffer tick_offsets_ns; /* Of int64_t. */

    /* Omok. */
    int matches, stones, first_seat;
};

struct diff {
    int64_t seq, by, x, y, tick; /* -1 where it has none. */
    struct bytes text;
};

struct point {
    int x, y;
};

struct dialect {
    const char *name;
    void (*connect)(struct client *client);
    void (*opened)(struct client *client);
    void (*received)(struct client *client, struct bytes message);
    /* NULL for a game that its server lacks. */
    void (*send_flag)(struct client *client, int x, int y);
    void (*send_stone)(struct client *client, struct point point);
};

struct load_game {
    const char *name;
    const char *create;                 /* The message. */
    const char *moves, *delay;          /* What the report calls them. */
    void (*prepare)(struct load *load); /* Optional, as is `end`. */
    void (*begin)(struct load *load, struct room *room);
    void (*on_diff)(struct client *client, const struct diff *diff);
    void (*end)(struct load *load);
};

struct load {
    struct options options;
    struct target target, second_target;
    const struct dialect *dialect;
    const struct load_game *game;
    struct room *rooms;
    struct client *clients;
    int room_size, client_count;
    int connected, seated, rooms_played;
    int rounds_in_flight, next_paced_room;
    int64_t owed_to_spectators; /* Diffs of flags. */
    bool playing, measuring;
    int64_t dropped_ns;            /* When the server went away, or 0. */
    int64_t moves, matches;        /* While measuring; so are the delays. */
    struct buffer delays_ns;       /* Of int64_t. */
    struct buffer quiet_points[2]; /* Omok: of struct point, for the first player and the second. */
};

extern const struct dialect dialect_nolpan, dialect_bare, dialect_socket_io, dialect_colyseus,
    dialect_boardgame;
extern const struct load_game game_flags, game_snake, game_omok;

/* crowd.c */

int64_t now_ns(void);
void crowd_create(struct load *load);
/* Connects more clients, if few enough are still on their way to a seat. */
void crowd_admit(struct load *load);
void crowd_on_ready(struct client *client);
void crowd_on_seated(struct client *client);
/* Until the next match. */
void crowd_on_unseated(struct client *client);
void crowd_on_diff(struct client *client, const struct diff *diff);
void crowd_on_played(struct load *load, struct room *room);

/* flags.c */

void flags_on_pace(struct load *load);

/* json_scan.c: finds fields in compact JSON without parsing it. */

bool scan_has(struct bytes message, const char *text);
/* -1 if there is no such number. `key` comes with its quotes and colon. */
int64_t scan_int(struct bytes message, const char *key);
/* Leaves `out` alone if there is no such text. `key` comes with the text's opening quote too. */
void scan_text(struct bytes message, const char *key, char *out, size_t size);
struct diff scan_diff(struct bytes message);
/* The character at a point of "board", which is one string a row; 0 if there is none. */
char scan_point(struct bytes message, int width, struct point point);

/* report.c */

struct usage {
    int64_t at_ns, server_cpu_ns, own_cpu_ns;
};

struct usage usage_now(const struct load *load);
void report_run(struct load *load, struct usage before, struct usage after);
void report_memory(const struct load *load);
void report_return(const struct load *load);

#endif
