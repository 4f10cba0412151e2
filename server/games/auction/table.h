/* The rules of Minus Auction on a plain value, cheap enough for a bot to copy and play out.
 *
 * Here an item is its distance from zero, 3 to 35; only messages carry the minus sign.
 */
#ifndef GAMES_AUCTION_TABLE_H
#define GAMES_AUCTION_TABLE_H

#include "base/rng.h"

#include <stdbool.h>

enum {
    AUCTION_FIRST_ITEM = 3,
    AUCTION_LAST_ITEM = 35,
    AUCTION_ITEM_COUNT = AUCTION_LAST_ITEM - AUCTION_FIRST_ITEM + 1,
    AUCTION_MAX_SEATS = 7
};

enum auction_rules { AUCTION_MINUS, AUCTION_CLASSIC };
enum auction_move { AUCTION_TAKE, AUCTION_PASS };

typedef uint64_t item_set; /* One bit an item. */
#define ITEM_SET_OF(item) ((item_set)1 << (item))
#define ITEM_SET_ALL (ITEM_SET_OF(AUCTION_LAST_ITEM + 1) - ITEM_SET_OF(AUCTION_FIRST_ITEM))

struct auction_table {
    int seats, to_move;
    int item; /* 0 once the last one is sold. */
    int pot;
    int left;        /* deck[left - 1] comes up next. */
    item_set unseen; /* The deck and the hidden items. */
    uint8_t deck[AUCTION_ITEM_COUNT];
    int chips[AUCTION_MAX_SEATS];
    item_set held[AUCTION_MAX_SEATS];
};

int auction_starting_chips(enum auction_rules rules, int seats);
/* What these two draw from `rng` is part of the stored format. The first leaves `left` alone. */
void auction_shuffle_into_deck(struct auction_table *table, item_set items, struct rng *rng);
void auction_deal(struct auction_table *table, enum auction_rules rules, int seats,
                  struct rng *rng);
item_set auction_hidden_items(const struct auction_table *table);

int auction_score(const struct auction_table *table, int seat);
/* From 1; equal scores share one. */
int auction_rank(const struct auction_table *table, int seat);

static inline bool item_set_has(item_set items, int item) {
    return (items >> item) & 1;
}

/* The points that `item` takes from whoever holds `held`: below zero if it lowers or joins runs. */
static inline int auction_cost(item_set held, int item) {
    return (item_set_has(held, item - 1) ? 0 : item) -
           (item_set_has(held, item + 1) ? item + 1 : 0);
}

static inline int auction_seat_after(const struct auction_table *table, int seat) {
    return seat + 1 == table->seats ? 0 : seat + 1;
}

static inline void auction_bring_up_item(struct auction_table *table) {
    table->item = table->left ? table->deck[--table->left] : 0;
    table->unseen &= ~ITEM_SET_OF(table->item);
}

/* A pass needs a chip. */
static inline void auction_play(struct auction_table *table, enum auction_move move) {
    int seat = table->to_move;
    if (move == AUCTION_PASS) {
        table->chips[seat]--;
        table->pot++;
        table->to_move = auction_seat_after(table, seat);
        return;
    }
    table->held[seat] |= ITEM_SET_OF(table->item);
    table->chips[seat] += table->pot;
    table->pot = 0;
    auction_bring_up_item(table);
}

#endif
