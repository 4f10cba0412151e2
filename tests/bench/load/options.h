#ifndef LOAD_OPTIONS_H
#define LOAD_OPTIONS_H

#include <stdbool.h>

enum { MAX_PLAYERS = 32, OMOK_MIN_MOVES = 9, OMOK_MAX_MOVES = 201 };

struct options {
    const char *host, *path, *game, *dialect;
    int port, second_port, rooms, players, spectators, idle, at_once, rate, seconds, warm_up_ms,
        pid, moves, stop_at;
    bool like_pages, spaced, rejoin, json;
};

/* Exits on --help, and on a mistake. */
struct options options_read(int count, char **words);

/* Ends the run as a failure. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
