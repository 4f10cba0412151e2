/* Games whose rules are a Lua script. Each text of the rules becomes one `struct game`. */
#ifndef GAMES_DROPIN_DROPIN_H
#define GAMES_DROPIN_DROPIN_H

#include "games/game.h"

struct dropin_source {
    const char *id;
    const char *text; /* Of rules.lua, as saved. It is copied. */
    size_t length;
    const char *const *reserved_moves; /* Names that no move may take; ends with NULL. Or NULL. */
    bool prints;                       /* `print` writes to the log. */
};

/* Runs the script and checks what it declares, on any thread. The game's release() frees it.
 * NULL if it is no game, with "ID/rules.lua:LINE: ..." in why->message. */
struct game *dropin_compile(const struct dropin_source *source, struct refusal *why);

#endif
