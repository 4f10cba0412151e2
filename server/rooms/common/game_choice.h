/* A game with checked options: what a room's next match will be. */
#ifndef ROOMS_GAME_CHOICE_H
#define ROOMS_GAME_CHOICE_H

#include "games/registry.h"

struct game_choice {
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
bool game_choice_read(const struct registry *games, const json_t *message,
                      const struct game *usual_game, struct game_choice *choice,
                      struct refusal *why);
/* With these options, which were another edition's, if they pass; and else with the default ones.
 */
struct game_choice game_choice_carry_over(const struct game *game, const json_t *options);
/* The form of these options that has seats for friends. */
bool game_choice_with_friends(const struct game *game, const json_t *options,
                              struct game_choice *choice, struct refusal *why);
/* Turns on the timers that `asked` (or NULL) does not name, if the match is rated with them. */
void game_choice_add_timers(struct game_choice *choice, const json_t *asked);
bool game_choice_is(const struct game_choice *choice, const struct game *game,
                    const json_t *options);
void game_choice_free(struct game_choice *choice);

/* Swaps its options for an equal recent copy, or adds them to the recent ones. */
void game_choice_share_options(struct game_choice *choice, struct recent_options *recent);
void game_choice_forget_options(struct recent_options *recent);

/* Writes "game" and the public "options" into an open object. */
void game_choice_write_public(const struct game *game, const json_t *options, struct buffer *out);

#endif
