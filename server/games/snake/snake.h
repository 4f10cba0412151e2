/* Snake: the classic for one seat, and an arena for two to eight. */
#ifndef GAMES_SNAKE_SNAKE_H
#define GAMES_SNAKE_SNAKE_H

#include "games/game.h"
#include "games/snake/grid.h"

/* The moves, and the arguments of a steer. */
enum { SNAKE_MOVE_STEER, SNAKE_MOVE_PAUSE, SNAKE_MOVE_RESUME };
enum { SNAKE_ARG_DIR, SNAKE_ARG_TICK };

extern const struct game snake_game;

/* Brings a view up to date with the diff that follows it. Safe on any JSON. */
void snake_fold(json_t *view, const json_t *diff);

bool snake_bot(const struct game *game, const json_t *view, int seat, enum bot_level level,
               struct rng *rng, struct budget *budget, struct bot_move *out);

#endif
