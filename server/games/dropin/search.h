/* Bots for any game that lists its legal moves. All that they know is their world, which is made
 * from their seat's view. */
#ifndef GAMES_DROPIN_SEARCH_H
#define GAMES_DROPIN_SEARCH_H

#include "games/dropin/world.h"

/* `rng` and `budget` are those that the world was opened with. Sets out->move; or is false, with
 * out->fault set if `legal` failed on the real view. What fails in an imagined state is no fault:
 * the bot then picks among its legal moves at random. */
bool search_choose(const struct game *game, struct world *world, int seat, enum bot_level level,
                   struct rng *rng, struct budget *budget, struct bot_move *out);

#endif
