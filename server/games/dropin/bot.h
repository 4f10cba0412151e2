/* A drop-in's bot: the one in its rules, or else a search of their legal moves. */
#ifndef GAMES_DROPIN_BOT_H
#define GAMES_DROPIN_BOT_H

#include "games/game.h"

bool dropin_bot(const struct game *game, const json_t *view, int seat, enum bot_level level,
                struct rng *rng, struct budget *budget, struct bot_move *out);

#endif
