/* A table's keys in the one order that scripts and clients see: numbers from the lowest, then
 * strings by their bytes, then false and true. For use inside a sandbox's run. */
#ifndef GAMES_DROPIN_SANDBOX_KEYS_H
#define GAMES_DROPIN_SANDBOX_KEYS_H

#include "games/dropin/sandbox/sandbox.h"

struct key {
    enum key_kind { KEY_INTEGER, KEY_FLOAT, KEY_STRING, KEY_BOOLEAN } kind;
    union {
        lua_Integer integer; /* A boolean too. */
        lua_Number number;
        const char *text; /* Lua's own, for as long as the table has the key. */
    };
    size_t length;
};

/* Keys in the step's scratch. Lists nest: release the last one first. */
struct key_list {
    size_t start, count;
};

/* Fails the run on a table or a function, which has no place in any order. */
struct key key_read(lua_State *lua, int index);
void key_push(lua_State *lua, const struct key *key);
int key_compare(const struct key *a, const struct key *b);

struct key_list keys_sort(lua_State *lua, int table);
struct key keys_at(lua_State *lua, struct key_list list, size_t index);
void keys_release(lua_State *lua, struct key_list list);

#endif
