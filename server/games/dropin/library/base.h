/* Lua's basic functions, without addresses, loading, or an order that varies. */
#ifndef GAMES_DROPIN_LIBRARY_BASE_H
#define GAMES_DROPIN_LIBRARY_BASE_H

#include "games/dropin/sandbox/sandbox.h"

/* Pushes the table of globals. */
void base_open(lua_State *lua);

/* As luaL_tolstring(), but a table or a function is only named. */
const char *base_push_text(lua_State *lua, int index, size_t *length);
/* Pays for writing this value out, which is slow for a float. */
void base_charge_text(lua_State *lua, int index);

#endif
