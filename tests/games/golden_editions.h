/* The rules that drop-ins' golden journals name, kept as a store keeps them, so that the journals
 * outlive any edit of a shipped game. Each is tests/cases/editions/ID/EDITION.lua.
 */
#ifndef TESTS_GAMES_GOLDEN_EDITIONS_H
#define TESTS_GAMES_GOLDEN_EDITIONS_H

#include "games/game.h"

/* Adds all of them to test_games(), as retired ones. */
void golden_editions_remember(void);
void golden_editions_keep(const struct game *game);

#endif
