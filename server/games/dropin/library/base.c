#include "games/dropin/library/base.h"

#include "base/alloc.h"
#include "base/log.h"
#include "base/text.h"
#include "games/dropin/library/wrap.h"
#include "games/dropin/sandbox/keys.h"

#include <lualib.h>
#include <math.h>

enum {
    FUEL_A_TEXT = 15,
    FUEL_A_FLOAT = 80,
    FUEL_A_HUGE_FLOAT = 2000,
    FUEL_A_PROTECTED_CALL = 60,
    FUEL_A_KEY = 5,
    PRINTED_BYTES = 400
};

void base_charge_text(lua_State *lua, int index) {
    int64_t units = FUEL_A_TEXT;
    if (lua_type(lua, index) == LUA_TNUMBER) {
        lua_Number size = fabs(lua_tonumber(lua, index));
        if (!lua_isinteger(lua, index))
            units = size > 1e20 || (size > 0 && size < 1e-20) ? FUEL_A_HUGE_FLOAT : FUEL_A_FLOAT;
    }
    sandbox_charge(lua, units);
}

const char *base_push_text(lua_State *lua, int index, size_t *length) {
    index = lua_absindex(lua, index);
    base_charge_text(lua, index);
    if (lua_type(lua, index) == LUA_TSTRING || !lua_topointer(lua, index))
        return luaL_tolstring(lua, index, length);
    if (!luaL_callmeta(lua, index, "__tostring"))
        lua_pushstring(lua, luaL_typename(lua, index));
    else if (!lua_isstring(lua, -1))
        luaL_error(lua, "'__tostring' must return a string");
    return lua_tolstring(lua, -1, length);
}

static int to_string(lua_State *lua) {
    luaL_checkany(lua, 1);
    base_push_text(lua, 1, NULL);
    return 1;
}

/* It does the same work whether or not anyone reads it, so that a match plays alike. */
static int print(lua_State *lua) {
    struct sandbox *sandbox = sandbox_of(lua);
    char line[PRINTED_BYTES] = "";
    size_t used = 0;
    for (int i = 1, count = lua_gettop(lua); i <= count; i++) {
        if (i > 1 && used + 1 < sizeof line)
            line[used++] = ' ';
        text_copy(line + used, sizeof line - used, base_push_text(lua, i, NULL));
        used += strlen(line + used);
        lua_pop(lua, 1);
    }
    if (sandbox->prints && sandbox->step->prints_left > 0) {
        sandbox->step->prints_left--;
        text_make_printable(line);
        log_info("%s:%d: %s", sandbox->file, sandbox_line(sandbox), line);
    }
    return 0;
}

static int next_in_order(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    bool from_start = lua_isnil(lua, 2), found = false;
    struct key after = from_start ? (struct key){0} : key_read(lua, 2), least = {0};
    sandbox_charge(lua, FUEL_A_KEY);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        struct key key = key_read(lua, -2);
        sandbox_charge(lua, FUEL_A_KEY + (int64_t)key.length / 32);
        if ((from_start || key_compare(&key, &after) > 0) &&
            (!found || key_compare(&key, &least) < 0)) {
            least = key;
            found = true;
        }
    }
    if (!found) {
        lua_pushnil(lua);
        return 1;
    }
    key_push(lua, &least);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, 1);
    return 2;
}

/* Its upvalues are the table, the keys that it had at the start, and how many of them are done. */
static int next_pair(lua_State *lua) {
    for (lua_Integer done = lua_tointeger(lua, lua_upvalueindex(3));; lua_pop(lua, 2)) {
        sandbox_charge(lua, FUEL_A_KEY);
        if (lua_rawgeti(lua, lua_upvalueindex(2), ++done) == LUA_TNIL)
            return 1;
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(lua, done);
            lua_replace(lua, lua_upvalueindex(3));
            return 2;
        }
    }
}

static int pairs_in_order(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_insert(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    struct key_list keys = keys_sort(lua, 1);
    lua_createtable(lua, (int)keys.count, 0);
    for (size_t i = 0; i < keys.count; i++) {
        struct key key = keys_at(lua, keys, i);
        key_push(lua, &key);
        lua_rawseti(lua, 2, (lua_Integer)i + 1);
    }
    keys_release(lua, keys);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 3);
    return 1;
}

static int set_metatable(lua_State *lua) {
    static const char *const unsupported[] = {"__call", "__gc", "__mode"};
    for (size_t i = 0; i < COUNT_OF(unsupported) && lua_istable(lua, 2); i++) {
        lua_pushstring(lua, unsupported[i]);
        if (lua_rawget(lua, 2) != LUA_TNIL)
            sandbox_fail(lua, "a game's rules cannot use %s", unsupported[i]);
        lua_pop(lua, 1);
    }
    sandbox_charge(lua, FUEL_A_TEXT);
    return wrap_call_original(lua);
}

static int call_protected(lua_State *lua) {
    sandbox_charge(lua, FUEL_A_PROTECTED_CALL);
    return wrap_call_original(lua);
}

void base_open(lua_State *lua) {
    static const char *const kept[] = {
        "assert", "error",  "getmetatable", "ipairs",   "pcall", "rawequal", "rawget", "rawlen",
        "rawset", "select", "setmetatable", "tonumber", "type",  "xpcall",   "_G",     "_VERSION",
        NULL};
    static const luaL_Reg wrapped[] = {{"pcall", call_protected},
                                       {"xpcall", call_protected},
                                       {"setmetatable", set_metatable},
                                       {0}};
    static const luaL_Reg own[] = {{"next", next_in_order},
                                   {"pairs", pairs_in_order},
                                   {"print", print},
                                   {"tostring", to_string},
                                   {0}};
    luaopen_base(lua);
    wrap_keep_only(lua, kept);
    wrap_functions(lua, wrapped);
    luaL_setfuncs(lua, own, 0);
}
