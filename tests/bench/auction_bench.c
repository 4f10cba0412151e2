/* How often each bot wins a four-player auction, through the game's own interface and views.
 * Usage: auction_bench [GAMES]. Fails if the hard bot misses a target.
 */
#include "base/alloc.h"
#include "base/json_write.h"
#include "games/auction/auction.h"
#include "games/auction/instinct.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SEATS = 4, DEFAULT_GAMES = 2000 };

struct player_kind {
    const char *name;
    enum bot_level level;
    float threshold; /* Above 0: no bot, but one who takes at this many points a chip. */
};

struct pairing {
    struct player_kind one, three;
    int target_percent;
};

#define EASY                                                                                       \
    { "easy", BOT_EASY, 0 }
#define NORMAL                                                                                     \
    { "normal", BOT_NORMAL, 0 }
#define HARD                                                                                       \
    { "hard", BOT_HARD, 0 }
#define THRESHOLD(times)                                                                           \
    { "threshold " #times, BOT_EASY, times }

static const struct pairing pairings[] = {
    {HARD, THRESHOLD(3), 55}, {HARD, THRESHOLD(1), 50}, {HARD, THRESHOLD(2), 50},
    {HARD, THRESHOLD(4), 50}, {HARD, THRESHOLD(5), 50}, {HARD, THRESHOLD(6), 50},
    {HARD, THRESHOLD(7), 50}, {HARD, THRESHOLD(8), 50}, {HARD, THRESHOLD(12), 50},
    {HARD, NORMAL, 0},        {NORMAL, EASY, 0},        {NORMAL, THRESHOLD(3), 0},
    {EASY, THRESHOLD(3), 0},
};

struct tally {
    double wins; /* A shared first place counts as its share. */
    long moves;
    clock_t ticks, slowest_ticks;
};

static struct move ask(const struct game_state *state, const struct player_kind *kind,
                       struct rng *rng) {
    const struct auction *auction = (const struct auction *)state;
    if (kind->threshold > 0)
        return (struct move){.type =
                                 (int)auction_move_by_appetite(&auction->table, kind->threshold),
                             .args = {auction->turn}};
    struct buffer text = {0};
    json_write_object(&text, NULL);
    auction_game.view(state, auction->table.to_move, 0, &text);
    json_end_object(&text);
    json_t *view = json_loadb(text.data, text.length, 0, NULL);
    struct budget budget = {.units_left = 20 * BUDGET_UNITS_A_MS};
    struct bot_move answer;
    if (!auction_game.bot(&auction_game, view, auction->table.to_move, kind->level, rng, &budget,
                          &answer))
        abort();
    json_decref(view);
    buffer_free(&text);
    return answer.move;
}

static double share_of_win(const struct auction_table *table, int seat) {
    int winners = 1;
    for (int rival = 0; rival < SEATS; rival++)
        winners += rival != seat && auction_rank(table, rival) == 1;
    return auction_rank(table, seat) == 1 ? 1.0 / winners : 0;
}

static void play(const struct pairing *pairing, const json_t *options, int number,
                 struct tally *tally) {
    struct rng deal_rng, bot_rng;
    rng_seed_number(&deal_rng, 1000000 + (uint64_t)number);
    rng_seed_number(&bot_rng, 2000000 + (uint64_t)number);
    struct game_state *state = auction_game.create(&(struct game_setup){
        .rules = auction_game.rules, .options = options, .seats = SEATS, .rng = &deal_rng});
    const struct auction_table *table = &((const struct auction *)state)->table;
    struct game_events events = {0};
    int own_seat = number % SEATS;
    while (table->item) {
        bool own = table->to_move == own_seat;
        clock_t start = own ? clock() : 0;
        struct move move = ask(state, own ? &pairing->one : &pairing->three, &bot_rng);
        clock_t ticks = own ? clock() - start : 0;
        tally->moves += own;
        tally->ticks += ticks;
        if (ticks > tally->slowest_ticks)
            tally->slowest_ticks = ticks;
        struct game_input input = {.kind = INPUT_MOVE, .seat = table->to_move, .move = &move};
        struct refusal why;
        if (!auction_game.apply(state, &input, &events, &why))
            abort();
        game_events_clear(&events);
    }
    tally->wins += share_of_win(table, own_seat);
    game_events_free(&events);
    auction_game.destroy(state);
}

static double milliseconds(clock_t ticks) {
    return (double)ticks * 1000 / CLOCKS_PER_SEC;
}

int main(int argc, char **argv) {
    int games = argc > 1 ? (int)strtol(argv[1], NULL, 10) : DEFAULT_GAMES;
    if (games <= 0) {
        (void)fprintf(stderr, "usage: auction_bench [GAMES]\n");
        return EXIT_FAILURE;
    }
    json_t *options = json_pack("{s:s,s:i}", "rules", "minus", "turn_seconds", 0);
    bool missed = false;
    printf("Minus Auction, %d four-player games a row; a fair share is 25%%\n", games);
    printf("%-7s %-14s %7s %10s %8s  %s\n", "one", "against three", "wins", "ms a move", "slowest",
           "target");
    for (size_t i = 0; i < COUNT_OF(pairings); i++) {
        const struct pairing *pairing = &pairings[i];
        struct tally tally = {0};
        for (int number = 0; number < games; number++)
            play(pairing, options, number, &tally);
        double percent = 100 * tally.wins / games;
        printf("%-7s %-14s %6.1f%% %10.3f %8.2f", pairing->one.name, pairing->three.name, percent,
               milliseconds(tally.ticks) / (double)tally.moves, milliseconds(tally.slowest_ticks));
        if (pairing->target_percent)
            printf("  %d%% %s", pairing->target_percent,
                   percent >= pairing->target_percent ? "met" : "MISSED");
        printf("\n");
        (void)fflush(stdout);
        missed |= percent < pairing->target_percent;
    }
    json_decref(options);
    return missed ? EXIT_FAILURE : EXIT_SUCCESS;
}
