#include "games/auction/bot.h"

#include "base/json_read.h"
#include "games/auction/instinct.h"
#include "games/auction/search.h"

enum {
    PASS_MS = 450,
    TAKE_MS = 750,
    NEW_ITEM_MS = 450, /* People need time to see an item before it moves on. */
    HESITATION_MS = 350
};

static struct auction_sight read_sight(const json_t *view, int seat) {
    const json_t *hands = json_object_get(view, "items");
    struct auction_table table = {.seats = (int)json_array_size(hands),
                                  .to_move = seat,
                                  .item = -(int)json_int_at(view, "item"),
                                  .pot = (int)json_int_at(view, "pot"),
                                  .left = (int)json_int_at(view, "left")};
    table.unseen = ITEM_SET_ALL & ~ITEM_SET_OF(table.item);
    int takes = 0;
    for (int holder = 0; holder < table.seats; holder++) {
        const json_t *hand = json_array_get(hands, (size_t)holder);
        for (size_t i = 0; i < json_array_size(hand); i++, takes++)
            table.held[holder] |= ITEM_SET_OF(-json_integer_value(json_array_get(hand, i)));
        table.unseen &= ~table.held[holder];
    }
    bool one_hidden = __builtin_popcountll(table.unseen) == table.left + 1;
    int starting_chips =
        auction_starting_chips(one_hidden ? AUCTION_MINUS : AUCTION_CLASSIC, table.seats);
    table.chips[seat] = (int)json_int_at(view, "chips");
    int rivals_chips = starting_chips * table.seats - table.pot - table.chips[seat];
    for (int rivals = table.seats - 1, rival = seat; rivals > 0; rivals--) {
        rival = auction_seat_after(&table, rival);
        table.chips[rival] = rivals_chips / rivals;
        rivals_chips -= table.chips[rival];
    }
    return (struct auction_sight){.table = table,
                                  .starting_chips = starting_chips,
                                  .passes = (int)json_int_at(view, "turn") - takes};
}

static enum auction_move choose(const struct auction_sight *sight, enum bot_level level,
                                struct rng *rng, struct budget *budget) {
    const struct auction_table *table = &sight->table;
    if (table->chips[table->to_move] == 0)
        return AUCTION_TAKE;
    if (level == BOT_HARD)
        return auction_search(sight, rng, budget);
    /* A mood that changes from turn to turn keeps people from learning one exact price. */
    float mood = (float)rng_below(rng, 101) / 100;
    if (level == BOT_EASY)
        return auction_move_by_appetite(table, 1 + 2 * mood);
    struct auction_instinct instinct = auction_instinct_against(2 + 3 * mood);
    return auction_move_by_instinct(table, &instinct);
}

static int think_ms(const json_t *view, enum auction_move move, struct rng *rng) {
    int pause_ms = (move == AUCTION_TAKE ? TAKE_MS : PASS_MS) +
                   (json_int_at(view, "pot") == 0 ? NEW_ITEM_MS : 0) +
                   (int)rng_below(rng, HESITATION_MS);
    if (!json_object_get(view, "turn_left_ms"))
        return pause_ms;
    int64_t spare_ms = json_int_at(view, "turn_left_ms") / 2;
    return pause_ms < spare_ms ? pause_ms : (int)spare_ms;
}

bool auction_bot(const struct game *game, const json_t *view, int seat, enum bot_level level,
                 struct rng *rng, struct budget *budget, struct bot_move *out) {
    (void)game;
    const json_t *to_move = json_object_get(view, "to_move");
    if (!json_is_integer(to_move) || json_integer_value(to_move) != seat)
        return false;
    struct auction_sight sight = read_sight(view, seat);
    enum auction_move move = choose(&sight, level, rng, budget);
    *out = (struct bot_move){
        .move = {.type = (int)move, .arg_count = 1, .args = {(int32_t)json_int_at(view, "turn")}},
        .think_ms = think_ms(view, move, rng)};
    return true;
}
