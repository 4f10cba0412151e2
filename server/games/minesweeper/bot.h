/* Bots: the solver on a seat's own view, slowed and flawed to play like a person. */
#ifndef MINESWEEPER_BOT_H
#define MINESWEEPER_BOT_H

#include "games/game.h"

bool mines_bot_move(const struct game *game, const json_t *view, int seat, enum bot_level level,
                    struct rng *rng, struct budget *budget, struct bot_move *out);

#endif
