/* The `string` and `utf8` libraries: Lua's own, paid for before they run. */
#ifndef GAMES_DROPIN_LIBRARY_STRINGS_H
#define GAMES_DROPIN_LIBRARY_STRINGS_H

#include "games/dropin/sandbox/sandbox.h"

/* Each pushes its library. */
void strings_open(lua_State *lua);
void strings_open_utf8(lua_State *lua);

#endif
