/* The globals by which rules speak to the server: refuse, the timer, and the types of fields. */
#ifndef GAMES_DROPIN_LIBRARY_PLAY_H
#define GAMES_DROPIN_LIBRARY_PLAY_H

#include "games/dropin/sandbox/sandbox.h"

/* number(), choice() and the like only note how they were called, in a table: the arguments from 1
 * on, and then these. The declaration's reader checks them. */
#define FIELD_TYPE_KEY "field type"
#define FIELD_LINE_KEY "field line"

/* Adds them to the table at the top of the stack. */
void play_globals_add(lua_State *lua);

/* What time_left() gives is the only userdata that a script can hold. */
static inline bool is_time_left(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TUSERDATA;
}

#endif
