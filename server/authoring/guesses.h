/* Moves that fit a game's table of moves, made up with no knowledge of its rules. */
#ifndef AUTHORING_GUESSES_H
#define AUTHORING_GUESSES_H

#include "games/game.h"

/* Words and numbers that a game may well expect. A zeroed struct is empty. */
struct hints {
    struct buffer words;   /* Each ends with a NUL. */
    struct buffer starts;  /* Of the words, as size_t. */
    struct buffer numbers; /* As int32_t. */
};

/* Adds what stands between quotes, whole and word by word, and the numbers: of Lua or of JSON. */
void hints_gather(struct hints *hints, const char *text);
void hints_free(struct hints *hints);

/* Any move of that type, with a leaning to the ends of ranges, and to the hints. */
void guesses_make(const struct game *game, int type, const struct hints *hints, struct rng *rng,
                  struct move *move);

/* How many different moves a type has, or 0 if they are too many to try. */
int guesses_count(const struct move_type *type);
/* One of those, from 0. */
void guesses_make_nth(const struct game *game, int type, int index, struct move *move);

#endif
