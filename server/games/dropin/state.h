/* A match of a drop-in. Each step runs the rules and then works out all that anyone may ask of the
 * match, so that nothing between steps can change it, or fail. */
#ifndef GAMES_DROPIN_STATE_H
#define GAMES_DROPIN_STATE_H

#include "games/game.h"

/* Sets the members that take or make a `struct game_state`. */
void dropin_state_install(struct game *game);

#endif
