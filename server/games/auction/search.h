/* The hard bot: it infers how eager its rivals are, then plays both moves out many times. */
#ifndef GAMES_AUCTION_SEARCH_H
#define GAMES_AUCTION_SEARCH_H

#include "base/budget.h"
#include "games/auction/table.h"

/* What the player to move knows. The table has no deck, and the rivals' chips are only right as a
 * sum. */
struct auction_sight {
    struct auction_table table;
    int starting_chips;
    int passes; /* In the whole match so far. */
};

/* Gives the best move found so far when the budget runs out. */
enum auction_move auction_search(const struct auction_sight *sight, struct rng *rng,
                                 struct budget *budget);

#endif
