/* A move as the rules see it: { type = "place", x = 1, y = 2 }. For use inside a sandbox's run. */
#ifndef GAMES_DROPIN_MOVE_TABLES_H
#define GAMES_DROPIN_MOVE_TABLES_H

#include "games/dropin/script.h"

void move_table_push(lua_State *lua, const struct move_type *types, const struct move *move);

/* These read the value on top of the stack, which a bot made, and fail the run if no client could
 * have sent it. */
int move_table_read_type(lua_State *lua, const struct move_type *types);
void move_table_read(lua_State *lua, const struct move_type *types, struct move *move);

#endif
