/* A match of Minus Auction: the table, a count of turns, and the turn timer. */
#ifndef GAMES_AUCTION_AUCTION_H
#define GAMES_AUCTION_AUCTION_H

#include "games/auction/table.h"
#include "games/game.h"

struct auction {
    struct auction_table table;
    int turn;              /* Moves made so far. */
    int turn_ms;           /* 0 for no timer. */
    match_ms turn_ends_at; /* GAME_NEVER without a timer. */
};

extern const struct game auction_game;

#endif
