/* A quick judgement of one turn, with no search. It is the normal bot, and the hard bot's picture
 * of its own later play. Of the rivals' chips it reads only the sum, which anyone can work out.
 */
#ifndef GAMES_AUCTION_INSTINCT_H
#define GAMES_AUCTION_INSTINCT_H

#include "games/auction/table.h"

/* Weights, in points, for play against rivals of one appetite. */
struct auction_instinct {
    float appetite;
    float chip_in_hand; /* What being able to pass adds to the first chips, for each item left. */
    float chips_enough; /* The number of chips that earns half of that. */
    float neighbour;    /* The share of an item that each unseen neighbour may win back. */
    float bridge;       /* The same, for a neighbour that would join it to a run. */
    float rival_cost;   /* The share of a rival's loss that counts as a gain, early on. */
    float rival_chip; /* For each chip of a rival: the richer they are, the less they give away. */
    float patience;   /* For each item left. */
    float pass;
};

/* A player with this appetite takes an item that costs them up to that many points a chip. */
static inline enum auction_move auction_move_by_appetite(const struct auction_table *table,
                                                         float appetite) {
    int seat = table->to_move;
    bool tempted =
        (float)auction_cost(table->held[seat], table->item) <= appetite * (float)table->pot;
    return tempted || table->chips[seat] == 0 ? AUCTION_TAKE : AUCTION_PASS;
}

struct auction_instinct auction_instinct_against(float appetite);
enum auction_move auction_move_by_instinct(const struct auction_table *table,
                                           const struct auction_instinct *instinct);

#endif
