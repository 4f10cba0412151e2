#include "games/dropin/library/wrap.h"

void wrap_keep_only(lua_State *lua, const char *const *names) {
    lua_newtable(lua);
    for (; *names; names++) {
        lua_getfield(lua, -2, *names);
        lua_setfield(lua, -2, *names);
    }
    lua_remove(lua, -2);
}

void wrap_functions(lua_State *lua, const luaL_Reg *wrappers) {
    for (; wrappers->name; wrappers++) {
        lua_getfield(lua, -1, wrappers->name);
        lua_pushcclosure(lua, wrappers->func, 1);
        lua_setfield(lua, -2, wrappers->name);
    }
}
