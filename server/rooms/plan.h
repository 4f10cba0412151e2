/* A game with checked options: what a room's next match will be. */
#ifndef ROOMS_PLAN_H
#define ROOMS_PLAN_H

#include "games/game.h"

struct plan {
    const struct game *game;
    json_t *options;
    struct game_terms terms;
};

/* Most rooms play with one of a few sets of options. A zeroed struct is empty. */
struct recent_options {
    json_t *list[32];
    size_t oldest;
};

/* Reads "game" and "options". `usual_game`, unless NULL, stands in for a missing "game". */
bool plan_read(const json_t *message, const struct game *usual_game, struct plan *plan,
               struct refusal *why);
/* The form of these options that has seats for friends. */
bool plan_with_friends(const struct game *game, const json_t *options, struct plan *plan,
                       struct refusal *why);
bool plan_is(const struct plan *plan, const struct game *game, const json_t *options);
void plan_free(struct plan *plan);

/* Swaps its options for an equal recent copy, or adds them to the recent ones. */
void plan_share_options(struct plan *plan, struct recent_options *recent);
void plan_forget_options(struct recent_options *recent);

/* NULL when refused. */
const struct game *plan_find_game(const char *id, struct refusal *why);
/* Options as clients may see them. */
json_t *plan_public_options(const struct game *game, const json_t *options);
/* Writes "game" and the public "options" into an open object. */
void plan_write_public(const struct game *game, const json_t *options, struct buffer *out);

#endif
