/* What a drop-in's options mean to a room. These are members of its `struct game`. */
#ifndef GAMES_DROPIN_TERMS_H
#define GAMES_DROPIN_TERMS_H

#include "games/game.h"

json_t *dropin_check_options(const struct game *game, const json_t *raw, struct game_terms *terms,
                             struct refusal *why);
void dropin_turn_timers_on(const struct game *game, json_t *options);

#endif
