/* The game of one round of an event. */
#ifndef GAMES_ROUND_CHOICE_H
#define GAMES_ROUND_CHOICE_H

#include "games/registry.h"

struct round_choice {
    const struct game *game;
    json_t *options;        /* Canonical, with timers on: what a table is given. */
    json_t *public_options; /* What clients may see of them. */
    struct game_terms terms;
    bool solo;
    /* Of a solo game: the lower score is the better, and is a time, so all who lost rank equal. */
    bool against_clock;
};

/* Reads "game" and "options", and refuses what nobody can win against anyone. */
bool round_choice_read(const struct registry *games, const json_t *round,
                       struct round_choice *choice, struct refusal *why);
void round_choice_free(struct round_choice *choice);

#endif
