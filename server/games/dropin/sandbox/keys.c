#include "games/dropin/sandbox/keys.h"

#include <stdlib.h>

enum { FUEL_A_KEY = 6, FUEL_A_STRING = 8, FUEL_A_COMPARISON = 2, BYTES_COMPARED_A_UNIT = 64 };

struct key key_read(lua_State *lua, int index) {
    struct key key = {0};
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index))
            return (struct key){KEY_INTEGER, .integer = lua_tointeger(lua, index)};
        return (struct key){KEY_FLOAT, .number = lua_tonumber(lua, index)};
    case LUA_TSTRING:
        key.kind = KEY_STRING;
        key.text = lua_tolstring(lua, index, &key.length);
        return key;
    case LUA_TBOOLEAN:
        return (struct key){KEY_BOOLEAN, .integer = lua_toboolean(lua, index)};
    default:
        sandbox_fail(lua, "a table with a %s as a key has no order; use numbers or strings as keys",
                     luaL_typename(lua, index));
    }
}

void key_push(lua_State *lua, const struct key *key) {
    /* Lua looks a short string up among all others, which can be made to collide. */
    sandbox_charge(lua, key->kind == KEY_STRING ? FUEL_A_STRING : 1);
    if (key->kind == KEY_INTEGER)
        lua_pushinteger(lua, key->integer);
    else if (key->kind == KEY_FLOAT)
        lua_pushnumber(lua, key->number);
    else if (key->kind == KEY_STRING)
        lua_pushlstring(lua, key->text, key->length);
    else
        lua_pushboolean(lua, (int)key->integer);
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* Exact, though a float cannot hold every integer. */
static int compare_mixed(lua_Integer integer, lua_Number number) {
    lua_Integer whole;
    if (!lua_numbertointeger(number, &whole))
        return number > 0 ? -1 : 1;
    return integer != whole ? ORDER(integer, whole) : ORDER((lua_Number)whole, number);
}

int key_compare(const struct key *a, const struct key *b) {
    if (a->kind == KEY_INTEGER && b->kind == KEY_FLOAT)
        return compare_mixed(a->integer, b->number);
    if (a->kind == KEY_FLOAT && b->kind == KEY_INTEGER)
        return -compare_mixed(b->integer, a->number);
    if (a->kind != b->kind)
        return ORDER(a->kind, b->kind);
    if (a->kind == KEY_FLOAT)
        return ORDER(a->number, b->number);
    if (a->kind != KEY_STRING)
        return ORDER(a->integer, b->integer);
    int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order ? order : ORDER(a->length, b->length);
}

static int compare_for_qsort(const void *a, const void *b) {
    return key_compare(a, b);
}

struct key_list keys_sort(lua_State *lua, int table) {
    struct buffer *scratch = &sandbox_of(lua)->step->scratch;
    struct key_list list = {.start = scratch->length};
    size_t bytes = 0;
    table = lua_absindex(lua, table);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1), list.count++) {
        struct key key = key_read(lua, -2);
        buffer_append(scratch, &key, sizeof key);
        bytes += key.length;
    }
    sandbox_charge(lua, (int64_t)(list.count + 1) * FUEL_A_KEY);
    if (list.count < 2)
        return list;
    /* Those of a list come in order already. */
    struct key *keys = (void *)(scratch->data + list.start);
    size_t ordered = 1;
    while (ordered < list.count && key_compare(&keys[ordered - 1], &keys[ordered]) < 0)
        ordered++;
    if (ordered < list.count) {
        int64_t rounds = 64 - __builtin_clzll(list.count);
        sandbox_charge(lua, rounds * (int64_t)(list.count * FUEL_A_COMPARISON +
                                               bytes / BYTES_COMPARED_A_UNIT));
        qsort(keys, list.count, sizeof *keys, compare_for_qsort);
    }
    return list;
}

struct key keys_at(lua_State *lua, struct key_list list, size_t index) {
    struct key key;
    memcpy(&key, sandbox_of(lua)->step->scratch.data + list.start + index * sizeof key, sizeof key);
    return key;
}

void keys_release(lua_State *lua, struct key_list list) {
    sandbox_of(lua)->step->scratch.length = list.start;
}
