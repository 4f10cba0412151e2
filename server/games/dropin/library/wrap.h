/* Builds our libraries from Lua's own. */
#ifndef GAMES_DROPIN_LIBRARY_WRAP_H
#define GAMES_DROPIN_LIBRARY_WRAP_H

#include "games/dropin/sandbox/sandbox.h"

/* Each works on the library at the top of the stack. Both lists end with NULL. */

/* Removes all entries but these, so that what a later Lua adds stays out. */
void wrap_keep_only(lua_State *lua, const char *const *names);
/* Puts each function in the place of Lua's, which it can then call with wrap_call_original(). */
void wrap_functions(lua_State *lua, const luaL_Reg *wrappers);

/* On the wrapper's own arguments. */
static inline int wrap_call_original(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

#endif
