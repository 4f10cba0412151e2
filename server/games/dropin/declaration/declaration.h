/* Reads and checks the table that a script returns. */
#ifndef GAMES_DROPIN_DECLARATION_DECLARATION_H
#define GAMES_DROPIN_DECLARATION_DECLARATION_H

#include "games/dropin/edition.h"

#include <lua.h>

/* Inside a sandbox's run, from the value on top of the stack. The edition has its id and source. */
void declaration_read(lua_State *lua, struct edition *edition, const char *const *reserved_moves);

#endif
