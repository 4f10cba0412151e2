#include "games/dropin/script.h"

#include "games/dropin/library/library.h"
#include "games/dropin/returns.h"

void script_open(struct sandbox *sandbox, const struct edition *edition, enum sandbox_use use,
                 struct rng *rng) {
    sandbox_open(sandbox, edition->file, use);
    sandbox->rng = rng;
    sandbox->prints = edition->prints;
    sandbox->has_timeout = edition->callback_lines[CALLBACK_TIMEOUT];
}

void script_run(lua_State *lua, const struct edition *edition) {
    library_open(lua);
    /* Bytecode is trusted only because this process made it from the text. */
    if (luaL_loadbufferx(lua, edition->bytecode.data, edition->bytecode.length, "", "b") != LUA_OK)
        sandbox_fail_with_error(lua);
    lua_call(lua, 0, 1);
}

/* The same text made the same table when it was checked, unless it went by addresses. */
static void get_table(lua_State *lua, const char *key) {
    if (!lua_istable(lua, -1) || script_get(lua, -1, key) != LUA_TTABLE)
        sandbox_fail(lua, "the script declares another game each time that it runs");
}

void script_load(lua_State *lua, const struct edition *edition) {
    script_run(lua, edition);
    get_table(lua, "moves");
    for (int type = 0; edition->moves[type].name; type++) {
        get_table(lua, edition->moves[type].name);
        script_get(lua, -1, "play");
        if (edition->returns)
            returns_wrap(lua, &edition->returns[type]);
        lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_MOVES + type);
        lua_pop(lua, 1);
    }
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        script_get(lua, -2, callback_name(callback));
        lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_CALLBACKS + (int)callback);
    }
    lua_pop(lua, 2);
}

void script_blame(lua_State *lua, const struct edition *edition, enum callback callback) {
    bool only_reads =
        callback == CALLBACK_VIEW || callback == CALLBACK_RESULT || callback == CALLBACK_PROGRESS;
    sandbox_of(lua)->callee =
        (struct sandbox_callee){callback_name(callback), edition->callback_lines[callback],
                                only_reads ? 0 : SANDBOX_MAY_ACT};
}

void script_push(lua_State *lua, const struct edition *edition, enum callback callback) {
    script_blame(lua, edition, callback);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_CALLBACKS + (int)callback);
}

void script_keep_state(lua_State *lua) {
    if (!lua_istable(lua, -1))
        sandbox_fail(lua, "%s must return the state, as a table", sandbox_of(lua)->callee.name);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_STATE);
}

void script_play(lua_State *lua, const struct edition *edition, int type, int seat) {
    sandbox_of(lua)->callee = (struct sandbox_callee){
        edition->moves[type].name, edition->move_lines[type], SANDBOX_MAY_ACT | SANDBOX_MAY_REFUSE};
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_MOVES + type);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_STATE);
    lua_pushinteger(lua, seat);
    lua_rotate(lua, -4, -1);
    lua_call(lua, 3, 0);
}

void script_time_out(lua_State *lua, const struct edition *edition) {
    sandbox_of(lua)->timer = (struct sandbox_timer){.changed = true};
    script_push(lua, edition, CALLBACK_TIMEOUT);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_STATE);
    lua_call(lua, 1, 0);
}

void script_push_view(lua_State *lua, const struct edition *edition, int viewer) {
    script_push(lua, edition, CALLBACK_VIEW);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_STATE);
    if (viewer < GAME_MAX_SEATS)
        lua_pushinteger(lua, viewer);
    else
        lua_pushnil(lua);
    lua_call(lua, 2, 1);
}
