/* A game as GET /api/games describes it. */
#ifndef API_GAME_ENTRY_H
#define API_GAME_ENTRY_H

#include "games/game.h"

/* `files` are the paths of a drop-in's files, and NULL for a game written in C. */
void game_entry_write(const struct game *game, const json_t *files, struct buffer *out);

/* A leaderboard as GET /api/leaderboards lists it. */
json_t *game_entry_board(const struct game *game, const struct leaderboard *board);

#endif
