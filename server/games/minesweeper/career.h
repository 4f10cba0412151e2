/* When a board counts as begun, and a loss as avoidable. */
#ifndef MINESWEEPER_CAREER_H
#define MINESWEEPER_CAREER_H

#include "games/game.h"

extern const struct game_career mines_career;

#endif
