/* The `math` library, and all that draws on the match's random stream. Stored matches depend on
 * exactly what each call draws: never change it. */
#ifndef GAMES_DROPIN_LIBRARY_NUMBERS_H
#define GAMES_DROPIN_LIBRARY_NUMBERS_H

#include "games/dropin/sandbox/sandbox.h"

/* Pushes it. */
void numbers_open(lua_State *lua);
/* shuffle(list): in place, and returns the list. One that starts at 0 is shuffled from there. */
int numbers_shuffle(lua_State *lua);

#endif
