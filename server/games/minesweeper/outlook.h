/* The numbers under the cells that a board's view proves safe, and in the floods that they open. */
#ifndef MINESWEEPER_OUTLOOK_H
#define MINESWEEPER_OUTLOOK_H

#include "games/game.h"

extern const struct game_look_ahead mines_look_ahead;

#endif
