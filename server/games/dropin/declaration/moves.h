/* Reads a script's `moves` into a game's table of moves, in order of name. */
#ifndef GAMES_DROPIN_DECLARATION_MOVES_H
#define GAMES_DROPIN_DECLARATION_MOVES_H

#include "games/dropin/declaration/reader.h"

/* `reserved` ends with NULL, or is NULL. */
void declared_moves_read(struct reader *reader, const char *const *reserved);

#endif
