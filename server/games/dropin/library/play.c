#include "games/dropin/library/play.h"

#include "base/alloc.h"
#include "games/dropin/bounds.h"

static bool is_code(const char *text) {
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return length > 0 && length <= DROPIN_MAX_NAME_BYTES && !text[length];
}

/* A sentence in the place of the code is taken as the message: a refusal that its author never
 * tried should not cost a match. */
static int refuse_move(lua_State *lua) {
    struct sandbox *sandbox = sandbox_of(lua);
    const char *code = luaL_optstring(lua, 1, ""), *message = luaL_optstring(lua, 2, "");
    if (!(sandbox->callee.may & SANDBOX_MAY_REFUSE))
        sandbox_fail(lua, "refuse(\"%s\") was called in %s, but only a move can be refused", code,
                     sandbox->callee.name);
    if (!is_code(code)) {
        message = *message ? message : code;
        code = "illegal_move";
    }
    refusal_set(&sandbox->step->why, code, NULL, "%s",
                *message ? message : "That move is not allowed");
    sandbox_stop(sandbox, SANDBOX_REFUSED);
}

static int set_timer(lua_State *lua) {
    struct sandbox *sandbox = sandbox_of(lua);
    lua_Number ms = lua_toboolean(lua, 1) ? luaL_checknumber(lua, 1) * 1000 : 0;
    if (!(sandbox->callee.may & SANDBOX_MAY_ACT))
        sandbox_fail(lua, "set_timer cannot be used in %s; use it in setup, a move or timeout",
                     sandbox->callee.name);
    if (ms != 0 && !(ms >= DROPIN_MIN_TIMER_MS && ms <= DROPIN_MAX_TIMER_SECONDS * 1000.0))
        sandbox_fail(lua, "set_timer takes from %g to %d seconds, or 0 to stop the timer",
                     DROPIN_MIN_TIMER_MS / 1000.0, DROPIN_MAX_TIMER_SECONDS);
    if (ms != 0 && !sandbox->has_timeout)
        sandbox_fail(lua, "set_timer needs a timeout = function(state) in the rules");
    sandbox->timer = (struct sandbox_timer){.ms = (int)(ms + 0.5), .changed = true};
    return 0;
}

/* In a match it gives a mark, in whose place the time is written when a view is sent. */
static int time_left(lua_State *lua) {
    const struct sandbox *sandbox = sandbox_of(lua);
    if (sandbox->use != SANDBOX_BOT)
        lua_pushvalue(lua, lua_upvalueindex(1));
    else if (sandbox->timer.ms)
        lua_pushinteger(lua, sandbox->timer.ms);
    else
        lua_pushnil(lua);
    return 1;
}

static void add_time_left(lua_State *lua) {
    lua_newuserdatauv(lua, 0, 0);
    lua_createtable(lua, 0, 2);
    lua_pushliteral(lua, "time_left()");
    lua_setfield(lua, -2, "__name");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_pushcclosure(lua, time_left, 1);
    lua_setfield(lua, -2, "time_left");
}

static int note_field(lua_State *lua) {
    int count = lua_gettop(lua);
    sandbox_charge(lua, 50 + count);
    lua_createtable(lua, count, 2);
    lua_insert(lua, 1);
    for (int i = count; i > 0; i--)
        lua_rawseti(lua, 1, i);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_setfield(lua, 1, FIELD_TYPE_KEY);
    lua_pushinteger(lua, sandbox_line(sandbox_of(lua)));
    lua_setfield(lua, 1, FIELD_LINE_KEY);
    return 1;
}

void play_globals_add(lua_State *lua) {
    static const char *const field_types[] = {"number", "choice", "text", "list", "optional"};
    static const luaL_Reg functions[] = {{"refuse", refuse_move}, {"set_timer", set_timer}, {0}};
    luaL_setfuncs(lua, functions, 0);
    add_time_left(lua);
    for (size_t i = 0; i < COUNT_OF(field_types); i++) {
        lua_pushstring(lua, field_types[i]);
        lua_pushcclosure(lua, note_field, 1);
        lua_setfield(lua, -2, field_types[i]);
    }
}
