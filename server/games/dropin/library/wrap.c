#include "games/dropin/library/wrap.h"

void wrap_keep_only(lua_State *lua, const char *const *names) {
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        const char *key = lua_tostring(lua, -2), *const *name = names;
        while (*name && strcmp(*name, key) != 0)
            name++;
        lua_pop(lua, 1);
        if (!*name) {
            lua_pushnil(lua);
            lua_setfield(lua, -3, key);
        }
    }
}

void wrap_functions(lua_State *lua, const luaL_Reg *wrappers) {
    for (; wrappers->name; wrappers++) {
        lua_getfield(lua, -1, wrappers->name);
        lua_pushcclosure(lua, wrappers->func, 1);
        lua_setfield(lua, -2, wrappers->name);
    }
}
