/* Hints and reviews, from a view alone. docs/games/minesweeper-protocol.md has their fields. */
#ifndef MINESWEEPER_COACH_H
#define MINESWEEPER_COACH_H

#include "games/game.h"

/* The view must have a safe cell left. */
json_t *coach_hint(const json_t *view, struct budget *budget);
json_t *coach_review(const json_t *view, const struct move *next, struct budget *budget);

#endif
