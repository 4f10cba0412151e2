#include "games/auction/search.h"

#include "base/alloc.h"
#include "games/auction/instinct.h"

#include <math.h>
#include <string.h>

enum {
    PASTS_AN_APPETITE = 16,
    FEWEST_FUTURES = 24,
    MOST_FUTURES = 400,
    UNITS_AN_ITEM = 10, /* The cost of playing one item out. */
    CLOSE_MARGIN = 15   /* A lead of this many points counts as half a sure win. */
};

static const float appetites[] = {1, 1.5F, 2, 2.5F, 3, 3.5F, 4, 5, 6, 7, 8.5F, 10};
enum { APPETITE_COUNT = COUNT_OF(appetites) };

/* The traces that rivals' appetite leaves in a seat's view. */
enum { CLUE_PASSES, CLUE_OWN_CHIPS, CLUE_OWN_ITEMS, CLUE_RIVALS_SCORE, CLUE_COUNT };

/* Plays until `item` comes up, or to the end for 0: `seat` by instinct, and the others by appetite.
 * Returns the number of passes. */
static int play_until(struct auction_table *table, int item, int seat,
                      const struct auction_instinct *instinct) {
    int passes = 0;
    while (table->item != item) {
        enum auction_move move = table->to_move == seat
                                     ? auction_move_by_instinct(table, instinct)
                                     : auction_move_by_appetite(table, instinct->appetite);
        passes += move == AUCTION_PASS;
        auction_play(table, move);
    }
    return passes;
}

static float lead_of(const struct auction_table *table, int seat) {
    int best = INT32_MIN;
    for (int rival = 0; rival < table->seats; rival++) {
        int score = auction_score(table, rival);
        if (rival != seat && score > best)
            best = score;
    }
    return (float)(auction_score(table, seat) - best);
}

static void read_clues(const struct auction_table *table, int seat, int passes,
                       float clues[CLUE_COUNT]) {
    clues[CLUE_PASSES] = (float)(passes - table->pot);
    clues[CLUE_OWN_CHIPS] = (float)table->chips[seat];
    clues[CLUE_OWN_ITEMS] = (float)__builtin_popcountll(table->held[seat]);
    clues[CLUE_RIVALS_SCORE] = 0;
    for (int rival = 0; rival < table->seats; rival++)
        if (rival != seat)
            clues[CLUE_RIVALS_SCORE] += (float)auction_score(table, rival);
}

/* Sells the items sold so far once more, in a random order. */
static void imagine_past(const struct auction_sight *sight, const struct auction_instinct *instinct,
                         struct rng *rng, float clues[CLUE_COUNT]) {
    const struct auction_table *now = &sight->table;
    item_set sold = ITEM_SET_ALL & ~now->unseen & ~ITEM_SET_OF(now->item);
    int to_come = now->left + 1;
    struct auction_table past = {.seats = now->seats,
                                 .to_move = (int)rng_below(rng, (uint32_t)now->seats),
                                 .left = __builtin_popcountll(sold) + to_come,
                                 .unseen = ITEM_SET_ALL};
    auction_shuffle_into_deck(&past, sold, rng);
    memmove(past.deck + to_come, past.deck, (size_t)(past.left - to_come));
    past.deck[to_come - 1] = (uint8_t)now->item;
    for (int seat = 0; seat < past.seats; seat++)
        past.chips[seat] = sight->starting_chips;
    auction_bring_up_item(&past);
    int passes = play_until(&past, now->item, now->to_move, instinct);
    read_clues(&past, now->to_move, passes, clues);
}

/* The log likelihood of the real clues, were each one normal about those of imagined pasts. */
static float fit_to_past(const struct auction_sight *sight, const struct auction_instinct *instinct,
                         struct rng *rng) {
    float real[CLUE_COUNT], sums[CLUE_COUNT] = {0}, squares[CLUE_COUNT] = {0}, fit = 0;
    read_clues(&sight->table, sight->table.to_move, sight->passes, real);
    for (int i = 0; i < PASTS_AN_APPETITE; i++) {
        float clues[CLUE_COUNT];
        imagine_past(sight, instinct, rng, clues);
        for (int clue = 0; clue < CLUE_COUNT; clue++) {
            float miss = clues[clue] - real[clue];
            sums[clue] += miss;
            squares[clue] += miss * miss;
        }
    }
    for (int clue = 0; clue < CLUE_COUNT; clue++) {
        float mean = sums[clue] / PASTS_AN_APPETITE;
        float variance = squares[clue] / PASTS_AN_APPETITE - mean * mean + 2;
        fit -= (mean * mean / variance + logf(variance)) / 2;
    }
    return fit;
}

/* An appetite is less likely for each rival who passed on this item at a pot that would have
 * tempted it. */
static float fit_to_pot(const struct auction_table *table, float appetite) {
    float fit = 0;
    for (int back = 1; back < table->seats && back <= table->pot; back++) {
        int seat = (table->to_move + table->seats - back) % table->seats;
        if ((float)auction_cost(table->held[seat], table->item) <=
            appetite * (float)(table->pot - back))
            fit -= 4;
    }
    return fit;
}

/* Running totals of each appetite's likelihood. */
static void weigh_appetites(const struct auction_sight *sight, struct rng *rng,
                            float totals[APPETITE_COUNT]) {
    float fits[APPETITE_COUNT], best = -INFINITY, total = 0;
    for (int i = 0; i < APPETITE_COUNT; i++) {
        struct auction_instinct instinct = auction_instinct_against(appetites[i]);
        fits[i] = fit_to_past(sight, &instinct, rng) + fit_to_pot(&sight->table, appetites[i]);
        best = fmaxf(best, fits[i]);
    }
    for (int i = 0; i < APPETITE_COUNT; i++) {
        total += expf(fits[i] - best);
        totals[i] = total;
    }
}

static float draw_appetite(const float totals[APPETITE_COUNT], struct rng *rng) {
    float point = totals[APPETITE_COUNT - 1] * (float)rng_below(rng, 1024) / 1024;
    int i = 0;
    while (i < APPETITE_COUNT - 1 && totals[i] <= point)
        i++;
    return appetites[i];
}

/* Shares the rivals' chips out anew: each pair of neighbours splits theirs at random. */
static void guess_rivals_chips(struct auction_table *table, struct rng *rng) {
    int first = auction_seat_after(table, table->to_move);
    for (int step = 1, seat = first; step < table->seats; step++) {
        int next = step + 1 < table->seats ? auction_seat_after(table, seat) : first;
        int both = table->chips[seat] + table->chips[next];
        if (next != seat) {
            table->chips[seat] = (int)rng_below(rng, (uint32_t)both + 1);
            table->chips[next] = both - table->chips[seat];
        }
        seat = next;
    }
}

/* From -1 for a sure loss to 1 for a sure win. */
static float outcome_of(struct auction_table table, enum auction_move move,
                        const struct auction_instinct *instinct) {
    int seat = table.to_move;
    auction_play(&table, move);
    play_until(&table, 0, seat, instinct);
    float lead = lead_of(&table, seat);
    return lead / (fabsf(lead) + CLOSE_MARGIN);
}

enum auction_move auction_search(const struct auction_sight *sight, struct rng *rng,
                                 struct budget *budget) {
    int64_t sold = AUCTION_ITEM_COUNT - __builtin_popcountll(sight->table.unseen);
    int64_t units_a_future = (int64_t)2 * UNITS_AN_ITEM * (sight->table.left + 1);
    float totals[APPETITE_COUNT], gain = 0, squares = 0;
    weigh_appetites(sight, rng, totals);
    budget_spend(budget, sold * UNITS_AN_ITEM * PASTS_AN_APPETITE * APPETITE_COUNT);
    struct auction_table future = sight->table;
    for (int count = 1; count <= MOST_FUTURES; count++) {
        struct auction_instinct instinct = auction_instinct_against(draw_appetite(totals, rng));
        auction_shuffle_into_deck(&future, future.unseen, rng);
        guess_rivals_chips(&future, rng);
        /* Both moves meet the same future, so that its luck cancels out. */
        float difference = outcome_of(future, AUCTION_TAKE, &instinct) -
                           outcome_of(future, AUCTION_PASS, &instinct);
        gain += difference;
        squares += difference * difference;
        bool settled = gain * gain >= 9 * squares; /* Three standard errors. */
        if (!budget_spend(budget, units_a_future) || (count >= FEWEST_FUTURES && settled))
            break;
    }
    return gain >= 0 ? AUCTION_TAKE : AUCTION_PASS;
}
