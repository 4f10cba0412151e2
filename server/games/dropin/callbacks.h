/* The functions that a drop-in's rules may declare, apart from its moves. */
#ifndef GAMES_DROPIN_CALLBACKS_H
#define GAMES_DROPIN_CALLBACKS_H

#include "games/game.h"

enum callback {
    CALLBACK_SETUP,
    CALLBACK_VIEW,
    CALLBACK_RESULT,
    CALLBACK_TIMEOUT,
    CALLBACK_LEAVE,
    CALLBACK_PROGRESS,
    CALLBACK_LEGAL,
    CALLBACK_IMAGINE,
    CALLBACK_BOT,
    CALLBACK_COUNT
};

/* The line of rules.lua at which a drop-in's function starts, or 0 if it declares none. */
int callback_line(const struct game *game, enum callback callback);
/* The same for the `play` of game->moves[type]. */
int callback_move_line(const struct game *game, int type);

#endif
