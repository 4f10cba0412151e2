/* What `play` returns counts for nothing. `nolpan game check` looks at it all the same, for signs
 * that the author believes otherwise. */
#ifndef GAMES_DROPIN_RETURNS_H
#define GAMES_DROPIN_RETURNS_H

#include "games/dropin/bounds.h"
#include "games/game.h"

#include <stdatomic.h>

struct lua_State;

struct play_returns {
    atomic_bool gave_false, gave_state; /* A state other than the one that it was given. */
};

/* Before the game's first match. `seen` is by type of move, and must outlast its last. */
void returns_watch(struct game *game, struct play_returns seen[DROPIN_MAX_MOVES]);
/* Replaces the `play` on top of the stack with one that fills `seen`. */
void returns_wrap(struct lua_State *lua, struct play_returns *seen);

#endif
