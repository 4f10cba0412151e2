/* The work that a match asks for and then journals: a board, or a hint. */
#ifndef MINESWEEPER_DEALER_H
#define MINESWEEPER_DEALER_H

#include "base/budget.h"
#include "games/minesweeper/player_board.h"

/* Answered by {"mines", "start"}. `least_bbbv` is a wish, which a tiny board may not meet. */
json_t *dealer_board_request(const struct field *size, int start, bool no_guess, int least_bbbv);
/* Holds only what the board shows. Answered by {"hint"}. */
json_t *dealer_hint_request(const struct player_board *board);

json_t *dealer_deal(const json_t *request, struct rng *rng, struct budget *budget,
                    struct refusal *why);

#endif
