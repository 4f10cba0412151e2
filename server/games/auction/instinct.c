#include "games/auction/instinct.h"

/* Fitted by an evolution strategy to four-player games against appetites from 1 to 10. */
static const struct auction_instinct against_stubborn = {
    .appetite = 1,
    .chip_in_hand = 0.33F,
    .chips_enough = 6.18F,
    .neighbour = 0.19F,
    .bridge = 0.59F,
    .rival_cost = 0.53F,
    .rival_chip = -0.57F,
    .patience = -0.35F,
    .pass = 3.05F,
};
static const struct auction_instinct against_eager = {
    .appetite = 10,
    .chip_in_hand = 3.65F,
    .chips_enough = 1.82F,
    .neighbour = -0.09F,
    .bridge = 0.65F,
    .rival_cost = -0.32F,
    .rival_chip = -0.11F,
    .patience = -0.48F,
    .pass = 7.87F,
};

static float between(float from, float to, float share) {
    return from + (to - from) * share;
}

struct auction_instinct auction_instinct_against(float appetite) {
    const struct auction_instinct *a = &against_stubborn, *b = &against_eager;
    float share = (appetite - a->appetite) / (b->appetite - a->appetite);
    return (struct auction_instinct){
        .appetite = appetite,
        .chip_in_hand = between(a->chip_in_hand, b->chip_in_hand, share),
        .chips_enough = between(a->chips_enough, b->chips_enough, share),
        .neighbour = between(a->neighbour, b->neighbour, share),
        .bridge = between(a->bridge, b->bridge, share),
        .rival_cost = between(a->rival_cost, b->rival_cost, share),
        .rival_chip = between(a->rival_chip, b->rival_chip, share),
        .patience = between(a->patience, b->patience, share),
        .pass = between(a->pass, b->pass, share)};
}

static float worth_of_chips(const struct auction_table *table,
                            const struct auction_instinct *instinct, int count) {
    float chips = (float)count;
    return chips +
           instinct->chip_in_hand * (float)table->left * chips / (chips + instinct->chips_enough);
}

/* What the item may win back through the items still to come, less what it costs now. */
static float worth_of_item(const struct auction_table *table,
                           const struct auction_instinct *instinct) {
    item_set held = table->held[table->to_move];
    int item = table->item;
    float share = 0;
    for (int step = -1; step <= 1; step += 2)
        if (item_set_has(table->unseen, item + step))
            share += item_set_has(held, item + 2 * step) ? instinct->bridge : instinct->neighbour;
    return share * (float)item - (float)auction_cost(held, item);
}

/* A smooth step from 1 to 0 around the pot that tempts a rival. */
static float chance_of_pass(float appetite, int cost, int pot) {
    float pull = appetite * (float)pot / (float)cost;
    pull *= pull;
    return 1 / (1 + pull * pull);
}

struct rivals {
    float chance_all_pass, mean_chips;
    int least_cost;
};

static struct rivals size_up_rivals(const struct auction_table *table, float appetite) {
    struct rivals rivals = {.chance_all_pass = 1, .least_cost = AUCTION_LAST_ITEM};
    int chips = 0;
    for (int step = 1, seat = table->to_move; step < table->seats; step++) {
        seat = auction_seat_after(table, seat);
        int cost = auction_cost(table->held[seat], table->item);
        int pot = table->pot + step, pot_last_round = pot - table->seats;
        chips += table->chips[seat];
        if (cost < rivals.least_cost)
            rivals.least_cost = cost;
        rivals.chance_all_pass *= cost > 0 ? chance_of_pass(appetite, cost, pot) : 0;
        if (cost > 0 && pot_last_round > 0)
            rivals.chance_all_pass /= chance_of_pass(appetite, cost, pot_last_round);
    }
    rivals.mean_chips = (float)chips / (float)(table->seats - 1);
    rivals.chance_all_pass *= rivals.mean_chips / (rivals.mean_chips + 1);
    return rivals;
}

enum auction_move auction_move_by_instinct(const struct auction_table *table,
                                           const struct auction_instinct *instinct) {
    int chips = table->chips[table->to_move];
    if (chips == 0)
        return AUCTION_TAKE;
    struct rivals rivals = size_up_rivals(table, instinct->appetite);
    float item = worth_of_item(table, instinct), left = (float)table->left;
    float take_now = item + worth_of_chips(table, instinct, chips + table->pot);
    float take_next_round =
        item + worth_of_chips(table, instinct, chips + table->pot + table->seats - 1);
    float let_go = worth_of_chips(table, instinct, chips - 1) + instinct->pass +
                   instinct->rival_cost * (float)rivals.least_cost * left / AUCTION_ITEM_COUNT +
                   instinct->rival_chip * rivals.mean_chips + instinct->patience * left;
    float if_it_returns = chips > 1 && let_go > take_next_round ? let_go : take_next_round;
    float pass = between(let_go, if_it_returns, rivals.chance_all_pass);
    return take_now >= pass ? AUCTION_TAKE : AUCTION_PASS;
}
