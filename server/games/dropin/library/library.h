/* The globals that a drop-in's rules get. Each gives the same answer on every run, and pays in fuel
 * for work that no hook would see. All are for use inside a sandbox's run. */
#ifndef GAMES_DROPIN_LIBRARY_LIBRARY_H
#define GAMES_DROPIN_LIBRARY_LIBRARY_H

#include "games/dropin/sandbox/sandbox.h"

void library_open(lua_State *lua);

#endif
