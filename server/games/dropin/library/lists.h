/* The `table` library. Lua's own would follow __index and __len, and so could be kept busy for any
 * time without a hook; these read and write only the table itself. Sorting is stable. */
#ifndef GAMES_DROPIN_LIBRARY_LISTS_H
#define GAMES_DROPIN_LIBRARY_LISTS_H

#include "games/dropin/sandbox/sandbox.h"

/* Pushes it. */
void lists_open(lua_State *lua);

#endif
