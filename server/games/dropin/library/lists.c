#include "games/dropin/library/lists.h"

#include "games/dropin/library/base.h"

#include <limits.h>

enum { FUEL_A_CALL = 4, FUEL_AN_ITEM = 2, FUEL_A_COMPARISON = 10, BYTES_COMPARED_A_UNIT = 8 };

static lua_Integer check_list(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    sandbox_charge(lua, FUEL_A_CALL);
    return (lua_Integer)lua_rawlen(lua, 1);
}

/* Pays for the items from `first` to `last`, and counts them. */
static int charge_range(lua_State *lua, lua_Integer first, lua_Integer last) {
    if (last < first)
        return 0;
    lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)first;
    int count = span < INT_MAX ? (int)span + 1 : INT_MAX;
    sandbox_charge(lua, (int64_t)count * FUEL_AN_ITEM);
    return count;
}

static void copy_range(lua_State *lua, int source, lua_Integer first, lua_Integer last, int target,
                       lua_Integer to) {
    int count = charge_range(lua, first, last);
    if (count > 0 && to > LUA_MAXINTEGER - count + 1)
        luaL_error(lua, "the destination wraps around");
    for (int done = 0; done < count; done++) {
        int offset = to > first ? count - 1 - done : done;
        lua_rawgeti(lua, source, first + offset);
        lua_rawseti(lua, target, to + offset);
        /* Colliding keys can make each one slow. */
        if (done % 64 == 63)
            sandbox_check(sandbox_of(lua));
    }
}

static int insert(lua_State *lua) {
    lua_Integer last = check_list(lua), end = luaL_intop(+, last, 1), place = end;
    if (lua_gettop(lua) == 3) {
        place = luaL_checkinteger(lua, 2);
        luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
        if (place < end)
            copy_range(lua, 1, place, last, 1, place + 1);
    } else if (lua_gettop(lua) != 2) {
        luaL_error(lua, "wrong number of arguments to 'insert'");
    }
    lua_rawseti(lua, 1, place);
    return 0;
}

static int remove_item(lua_State *lua) {
    lua_Integer last = check_list(lua), place = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, place == last || (place >= 1 && place - 1 <= last), 2,
                  "position out of bounds");
    lua_rawgeti(lua, 1, place);
    if (place < last)
        copy_range(lua, 1, place + 1, last, 1, place);
    lua_pushnil(lua);
    lua_rawseti(lua, 1, place < last ? last : place);
    return 1;
}

static int move(lua_State *lua) {
    check_list(lua);
    lua_Integer first = luaL_checkinteger(lua, 2), last = luaL_checkinteger(lua, 3);
    lua_Integer to = luaL_checkinteger(lua, 4);
    int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    luaL_checktype(lua, target, LUA_TTABLE);
    copy_range(lua, 1, first, last, target, to);
    lua_pushvalue(lua, target);
    return 1;
}

static int concat(lua_State *lua) {
    lua_Integer length = check_list(lua);
    size_t gap_length;
    const char *gap = luaL_optlstring(lua, 2, "", &gap_length);
    lua_Integer first = luaL_optinteger(lua, 3, 1);
    int count = charge_range(lua, first, luaL_optinteger(lua, 4, length));
    luaL_Buffer joined;
    luaL_buffinit(lua, &joined);
    for (int i = 0; i < count; i++) {
        if (i > 0)
            luaL_addlstring(&joined, gap, gap_length);
        int type = lua_rawgeti(lua, 1, first + i);
        if (type == LUA_TNUMBER)
            base_charge_text(lua, -1);
        else if (type == LUA_TSTRING)
            sandbox_charge(lua, 1);
        else
            luaL_error(lua, "item %I of the list for 'concat' is a %s value, and not a string",
                       first + i, luaL_typename(lua, -1));
        luaL_addvalue(&joined);
    }
    luaL_pushresult(&joined);
    return 1;
}

static int pack(lua_State *lua) {
    int count = charge_range(lua, 1, lua_gettop(lua));
    lua_createtable(lua, count, 1);
    lua_insert(lua, 1);
    for (int i = count; i > 0; i--)
        lua_rawseti(lua, 1, i);
    lua_pushinteger(lua, count);
    lua_setfield(lua, 1, "n");
    return 1;
}

static int unpack(lua_State *lua) {
    lua_Integer length = check_list(lua), first = luaL_optinteger(lua, 2, 1);
    int count = charge_range(lua, first, luaL_optinteger(lua, 3, length));
    luaL_checkstack(lua, count, "too many results to unpack");
    for (int i = 0; i < count; i++)
        lua_rawgeti(lua, 1, first + i);
    return count;
}

enum { SORTED_LIST = 1, SORT_ORDER, SORT_FROM, SORT_TO, SORT_LEFT, SORT_RIGHT };

static bool is_right_first(lua_State *lua) {
    sandbox_charge(lua, FUEL_A_COMPARISON);
    if (lua_isnil(lua, SORT_ORDER)) {
        if (lua_type(lua, SORT_LEFT) == LUA_TSTRING)
            sandbox_charge(lua, (int64_t)(lua_rawlen(lua, SORT_LEFT) / BYTES_COMPARED_A_UNIT));
        return lua_compare(lua, SORT_RIGHT, SORT_LEFT, LUA_OPLT);
    }
    lua_pushvalue(lua, SORT_ORDER);
    lua_pushvalue(lua, SORT_RIGHT);
    lua_pushvalue(lua, SORT_LEFT);
    lua_call(lua, 2, 1);
    bool first = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return first;
}

/* Joins two sorted runs, the second of which starts at `middle` and stops before `end`. */
static void merge(lua_State *lua, int left, int middle, int end) {
    for (int right = middle, place = left; place < end; place++) {
        bool from_right = left == middle;
        if (left < middle && right < end) {
            lua_rawgeti(lua, SORT_FROM, left);
            lua_rawgeti(lua, SORT_FROM, right);
            from_right = is_right_first(lua);
            lua_pop(lua, 2);
        }
        lua_rawgeti(lua, SORT_FROM, from_right ? right++ : left++);
        lua_rawseti(lua, SORT_TO, place);
    }
}

static int sort(lua_State *lua) {
    int count = charge_range(lua, 1, check_list(lua)), end = count + 1;
    if (!lua_isnoneornil(lua, SORT_ORDER))
        luaL_checktype(lua, SORT_ORDER, LUA_TFUNCTION);
    if (count < 2)
        return 0;
    lua_settop(lua, SORT_ORDER);
    lua_createtable(lua, count, 0);
    lua_createtable(lua, count, 0);
    copy_range(lua, SORTED_LIST, 1, count, SORT_FROM, 1);
    for (int run = 1; run < count; run *= 2) {
        for (int left = 1; left < end; left += 2 * run)
            merge(lua, left, left + run < end ? left + run : end,
                  left + 2 * run < end ? left + 2 * run : end);
        lua_insert(lua, SORT_FROM);
    }
    copy_range(lua, SORT_FROM, 1, count, SORTED_LIST, 1);
    return 0;
}

void lists_open(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"concat", concat},      {"insert", insert}, {"move", move},     {"pack", pack},
        {"remove", remove_item}, {"sort", sort},     {"unpack", unpack}, {0}};
    luaL_newlibtable(lua, functions);
    luaL_setfuncs(lua, functions, 0);
}
