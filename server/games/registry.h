/* The games that this server offers. */
#ifndef GAMES_REGISTRY_H
#define GAMES_REGISTRY_H

#include "games/game.h"

/* NULL past the last one. */
const struct game *registry_game_at(size_t index);
/* Whatever its letter case; NULL if unknown. */
const struct game *registry_find_game(const char *id);
/* The same, but an unknown one is refused. */
const struct game *registry_require_game(const char *id, struct refusal *why);
const struct leaderboard *registry_find_board(const char *id);

#endif
