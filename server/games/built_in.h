/* The games that are written in C. Every server has them, whatever its folder of games holds. */
#ifndef GAMES_BUILT_IN_H
#define GAMES_BUILT_IN_H

#include "games/game.h"

/* NULL past the last one. */
const struct game *built_in_game_at(size_t index);
/* Whatever its letter case; NULL if unknown. */
const struct game *built_in_find_game(const char *id);
const struct leaderboard *built_in_find_board(const char *id);

#endif
