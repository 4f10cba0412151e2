/* Calls the functions of a drop-in's rules, for a match or a bot. All but script_open() are for use
 * inside a sandbox's run. */
#ifndef GAMES_DROPIN_SCRIPT_H
#define GAMES_DROPIN_SCRIPT_H

#include "games/dropin/edition.h"
#include "games/dropin/sandbox/sandbox.h"

/* Places in Lua's registry, after its own. */
enum {
    SLOT_STATE = LUA_RIDX_LAST + 2,
    SLOT_GIVEN_VIEW,
    SLOT_LISTED_MOVES,
    SLOT_CALLBACKS,
    SLOT_MOVES = SLOT_CALLBACKS + CALLBACK_COUNT
};

void script_open(struct sandbox *sandbox, const struct edition *edition, enum sandbox_use use,
                 struct rng *rng);

/* Runs the text, and pushes what it returns. */
void script_run(lua_State *lua, const struct edition *edition);
/* Runs it, and keeps its functions for the calls below. */
void script_load(lua_State *lua, const struct edition *edition);

/* Faults now name this function, unless a line of the rules is running. */
void script_blame(lua_State *lua, const struct edition *edition, enum callback callback);
/* The same, and pushes it. */
void script_push(lua_State *lua, const struct edition *edition, enum callback callback);
/* Pops what `setup` or `imagine` gave, as the state. */
void script_keep_state(lua_State *lua);

/* Pops a move's table, and plays it. */
void script_play(lua_State *lua, const struct edition *edition, int type, int seat);
/* Stops the timer, and calls `timeout`. */
void script_time_out(lua_State *lua, const struct edition *edition);
/* Pushes what `view` gives a seat, or anyone else. */
void script_push_view(lua_State *lua, const struct edition *edition, int viewer);

/* As lua_getfield(), but with no metamethod. */
static inline int script_get(lua_State *lua, int table, const char *key) {
    table = lua_absindex(lua, table);
    lua_pushstring(lua, key);
    return lua_rawget(lua, table);
}

#endif
