/* What a game adds to its players' statistics, beyond scores and wins. registry_find_career gives a
 * game's, if it has one.
 */
#ifndef GAMES_CAREER_H
#define GAMES_CAREER_H

#include "games/game.h"

struct career {
    /* Whether a match that is not over has got far enough that giving it up is a loss. */
    bool (*is_begun)(const struct game_state *state);
    /* From the game's review() of the move that lost: whether a better one was there to be found.
     */
    bool (*was_avoidable)(const json_t *review);
};

#endif
