#ifndef GAMES_AUCTION_BOT_H
#define GAMES_AUCTION_BOT_H

#include "games/game.h"

/* The game's bot(): all that it knows is the seat's view. */
bool auction_bot(const struct game *game, const json_t *view, int seat, enum bot_level level,
                 struct rng *rng, struct budget *budget, struct bot_move *out);

#endif
