#include "games/dropin/returns.h"

#include "games/dropin/edition.h"

#include <lua.h>

enum { STATE = 1, RETURNED = 4 };

void returns_watch(struct game *game, struct play_returns seen[DROPIN_MAX_MOVES]) {
    CONTAINER_OF(game, struct edition, game)->returns = seen;
}

/* Any other table may be the chance value of a last call, as in `return shuffle(deck)`. */
static bool shares_a_field_with_state(lua_State *lua) {
    for (lua_pushnil(lua); lua_next(lua, RETURNED); lua_pop(lua, 2)) {
        lua_pushvalue(lua, -2);
        if (lua_rawget(lua, STATE) != LUA_TNIL && lua_type(lua, -3) == LUA_TSTRING)
            return true;
    }
    return false;
}

static int play_and_look(lua_State *lua) {
    struct play_returns *seen = lua_touserdata(lua, lua_upvalueindex(2));
    lua_pushvalue(lua, lua_upvalueindex(1));
    for (int argument = STATE; argument < RETURNED; argument++)
        lua_pushvalue(lua, argument);
    lua_call(lua, 3, 1);
    if (lua_isboolean(lua, RETURNED) && !lua_toboolean(lua, RETURNED))
        seen->gave_false = true;
    else if (lua_istable(lua, RETURNED) && !lua_rawequal(lua, RETURNED, STATE) &&
             shares_a_field_with_state(lua))
        seen->gave_state = true;
    return 0;
}

void returns_wrap(lua_State *lua, struct play_returns *seen) {
    lua_pushlightuserdata(lua, seen);
    lua_pushcclosure(lua, play_and_look, 2);
}
