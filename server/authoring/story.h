/* A match of a check, told for its game's author. */
#ifndef AUTHORING_STORY_H
#define AUTHORING_STORY_H

#include "games/game.h"

#include <stdio.h>

/* As Lua would write it: `place { x = 1, y = 2 }`. */
void story_write_move(const struct game *game, const struct move *move, struct buffer *out);
/* The seats and options of a journal, and its last steps. */
void story_print(const struct game *game, const struct buffer *journal, FILE *out);

#endif
