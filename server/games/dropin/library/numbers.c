#include "games/dropin/library/numbers.h"

#include "games/dropin/library/wrap.h"

#include <lualib.h>

enum { FUEL_A_DRAW = 8 };

/* A view that could draw would show what the next move is going to get. */
static struct rng *stream_for(lua_State *lua, const char *function) {
    struct sandbox *sandbox = sandbox_of(lua);
    if (!(sandbox->callee.may & SANDBOX_MAY_ACT))
        sandbox_fail(lua,
                     "%s cannot be used in %s; draw in setup or a move, and keep it in the state",
                     function, sandbox->callee.name);
    sandbox_charge(lua, FUEL_A_DRAW);
    return sandbox->rng;
}

static uint64_t draw_bits(struct rng *rng) {
    uint64_t high = rng_next(rng);
    return high << 32 | rng_next(rng);
}

static uint64_t draw_up_to(struct rng *rng, uint64_t most) {
    if (most < UINT32_MAX)
        return rng_below(rng, (uint32_t)most + 1);
    uint64_t drawn;
    do
        drawn = draw_bits(rng) >> __builtin_clzll(most);
    while (drawn > most);
    return drawn;
}

static int draw(lua_State *lua) {
    struct rng *rng = stream_for(lua, "math.random");
    int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, (lua_Number)(draw_bits(rng) >> 11) * 0x1p-53);
        return 1;
    }
    if (count > 2)
        luaL_error(lua, "wrong number of arguments to 'random'");
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count);
    luaL_argcheck(lua, low <= high, count, "interval is empty");
    uint64_t above_low = draw_up_to(rng, (uint64_t)high - (uint64_t)low);
    uint64_t drawn = (uint64_t)low + above_low;
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

int numbers_shuffle(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer first = lua_rawgeti(lua, 1, 0) == LUA_TNIL;
    lua_settop(lua, 1);
    for (lua_Integer last = (lua_Integer)lua_rawlen(lua, 1); last > first; last--) {
        struct rng *rng = stream_for(lua, "shuffle");
        lua_Integer other = first + (lua_Integer)draw_up_to(rng, (uint64_t)(last - first));
        lua_rawgeti(lua, 1, last);
        lua_rawgeti(lua, 1, other);
        lua_rawseti(lua, 1, last);
        lua_rawseti(lua, 1, other);
    }
    return 1;
}

static int refuse_seed(lua_State *lua) {
    sandbox_fail(lua, "math.randomseed is not needed: each match has a random stream of its own");
}

/* Lua's own would compare any number of long strings too. */
static int among_numbers(lua_State *lua) {
    int count = lua_gettop(lua);
    sandbox_charge(lua, count);
    for (int i = 1; i <= count; i++)
        luaL_checktype(lua, i, LUA_TNUMBER);
    return wrap_call_original(lua);
}

void numbers_open(lua_State *lua) {
    static const char *const kept[] = {
        "abs",  "acos", "asin", "atan", "ceil",       "cos",  "deg",        "exp",  "floor",
        "fmod", "huge", "log",  "max",  "maxinteger", "min",  "mininteger", "modf", "pi",
        "rad",  "sin",  "sqrt", "tan",  "tointeger",  "type", "ult",        NULL};
    static const luaL_Reg wrapped[] = {{"max", among_numbers}, {"min", among_numbers}, {0}};
    static const luaL_Reg own[] = {{"random", draw}, {"randomseed", refuse_seed}, {0}};
    luaopen_math(lua);
    wrap_keep_only(lua, kept);
    wrap_functions(lua, wrapped);
    luaL_setfuncs(lua, own, 0);
}
