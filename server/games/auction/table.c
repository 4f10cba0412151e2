#include "games/auction/table.h"

enum { MINUS_HIDDEN_ITEMS = 1, CLASSIC_HIDDEN_ITEMS = 9 };

int auction_starting_chips(enum auction_rules rules, int seats) {
    if (rules == AUCTION_MINUS)
        return 10;
    if (seats <= 5)
        return 11;
    return seats == 6 ? 9 : 7;
}

void auction_shuffle_into_deck(struct auction_table *table, item_set items, struct rng *rng) {
    for (uint32_t count = 0; items; items &= items - 1, count++) {
        uint32_t place = rng_below(rng, count + 1);
        table->deck[count] = table->deck[place];
        table->deck[place] = (uint8_t)__builtin_ctzll(items);
    }
}

void auction_deal(struct auction_table *table, enum auction_rules rules, int seats,
                  struct rng *rng) {
    *table = (struct auction_table){.seats = seats, .unseen = ITEM_SET_ALL};
    auction_shuffle_into_deck(table, ITEM_SET_ALL, rng);
    table->left =
        AUCTION_ITEM_COUNT - (rules == AUCTION_MINUS ? MINUS_HIDDEN_ITEMS : CLASSIC_HIDDEN_ITEMS);
    table->to_move = (int)rng_below(rng, (uint32_t)seats);
    for (int seat = 0; seat < seats; seat++)
        table->chips[seat] = auction_starting_chips(rules, seats);
    auction_bring_up_item(table);
}

item_set auction_hidden_items(const struct auction_table *table) {
    item_set hidden = table->unseen;
    for (int i = 0; i < table->left; i++)
        hidden &= ~ITEM_SET_OF(table->deck[i]);
    return hidden;
}

int auction_score(const struct auction_table *table, int seat) {
    item_set held = table->held[seat];
    int score = table->chips[seat];
    for (item_set run_starts = held & ~(held << 1); run_starts; run_starts &= run_starts - 1)
        score -= __builtin_ctzll(run_starts);
    return score;
}

int auction_rank(const struct auction_table *table, int seat) {
    int score = auction_score(table, seat), rank = 1;
    for (int rival = 0; rival < table->seats; rival++)
        rank += auction_score(table, rival) > score;
    return rank;
}
