/* `nolpan game check`: reads a game's folder, and plays random matches of it. */
#ifndef AUTHORING_CHECK_H
#define AUTHORING_CHECK_H

#include <stdbool.h>
#include <stdint.h>

struct check_plan {
    int64_t matches; /* 0 for the usual number, or as many as fit in some seconds. */
    int64_t seed;    /* Of the first match. */
};

/* Prints a summary; or is false, and prints the first fault to standard error. */
bool check_game(const char *path, const struct check_plan *plan);

#endif
