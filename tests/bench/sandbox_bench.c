/* What a drop-in's rules cost, in the thread's CPU time and with no network or store: an omok move
 * and match, the heaviest step of some large games, and each hostile step with its teardown.
 * Usage: sandbox_bench, from the top of the repository. Fails if a target is missed.
 */
#include "base/alloc.h"
#include "base/thread_time.h"
#include "dropin/hostile.h"
#include "games/dropin/bounds.h"

#include <malloc.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    OMOK_SIZE = 15,
    OMOK_MOVES = 60,
    TRIES = 5,
    MOST_HOSTILE_MS = 10,
    MOST_MATCH_BYTES = 100000
};

static size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void open_file(struct scripted *table, const char *path, int seats) {
    char *rules = scripted_read_file(path);
    scripted_open(table, rules, seats);
    free(rules);
}

/* Stones go down in an order that makes no five. */
static void place_stone(struct scripted *table, struct match *match, int turn) {
    int point = turn * 101 % (OMOK_SIZE * OMOK_SIZE);
    struct move move = {.type = move_find_type(table->game->moves, "place"),
                        .arg_count = 2,
                        .args = {point % OMOK_SIZE, point / OMOK_SIZE}};
    if (!match_apply(match, &(struct game_input){INPUT_MOVE, turn % 2, .move = &move}, &table->step,
                     &table->why)) {
        fprintf(stderr, "omok refused stone %d: %s\n", turn, table->why.message);
        exit(1);
    }
}

/* The matches move in turn, so with many of them each comes from cold memory. */
static bool time_omok(size_t count) {
    struct scripted table;
    open_file(&table, "games/omok/rules.lua", 2);
    struct match **matches = alloc_zeroed(count, sizeof *matches);
    struct match_setup setup = {
        .game = table.game, .rules = 1, .options = table.match->options, .seats = 2};
    size_t bytes = heap_bytes();
    int64_t started_ns = thread_time_ns();
    for (size_t i = 0; i < count; i++)
        matches[i] = match_create(&setup, &table.step);
    int64_t created_ns = thread_time_ns();
    for (int turn = 0; turn < OMOK_MOVES; turn++)
        for (size_t i = 0; i < count; i++)
            place_stone(&table, matches[i], turn);
    int64_t played_ns = thread_time_ns();
    bytes = (heap_bytes() - bytes) / count;
    printf("omok, %4zu matches: %5.1f us a move, %3.0f us a start, %zu bytes a match\n", count,
           (double)(played_ns - created_ns) / 1e3 / (double)(count * OMOK_MOVES),
           (double)(created_ns - started_ns) / 1e3 / (double)count, bytes);
    for (size_t i = 0; i < count; i++)
        match_destroy(matches[i]);
    free(matches);
    scripted_close(&table);
    return bytes < MOST_MATCH_BYTES;
}

static bool time_large_game(const char *path, int seats) {
    struct scripted table;
    struct rng rng;
    rng_seed_number(&rng, 1);
    open_file(&table, path, seats);
    int64_t most_ns = 0;
    int most_fuel = 0;
    for (int i = 0; i < TRIES && !table.match->fault; i++) {
        scripted_restart(&table, seats);
        while (!table.match->wait.over) {
            int seat = __builtin_ctzll(table.match->wait.to_move);
            struct bot_move choice;
            scripted_ask_bot(&table, seat, &rng, &choice);
            int64_t ns = thread_time_ns();
            scripted_input(&table, (struct game_input){INPUT_MOVE, seat, .move = &choice.move});
            ns = thread_time_ns() - ns;
            if (table.step.events.work > most_fuel) {
                most_fuel = table.step.events.work;
                most_ns = ns;
            }
        }
    }
    bool is_sound = !table.match->fault;
    printf("%-34s its heaviest step: %4.2f ms, %2d%% of the fuel %s\n", path, (double)most_ns / 1e6,
           most_fuel / (DROPIN_STEP_FUEL / 100), is_sound ? "" : table.match->fault);
    scripted_close(&table);
    return is_sound;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Returns the median. */
static double time_hostile(const struct hostile_case *hostile) {
    double ms[TRIES];
    const char *ended_by = "";
    for (int i = 0; i < TRIES; i++) {
        struct scripted table;
        hostile_open(&table, hostile);
        int64_t started_ns = thread_time_ns();
        hostile_play(&table);
        ms[i] = (double)(thread_time_ns() - started_ns) / 1e6;
        if (table.match->fault && strstr(table.match->fault, "its time"))
            ended_by = " (backstop)";
        scripted_close(&table);
    }
    qsort(ms, TRIES, sizeof *ms, compare_times);
    printf("%6.2f %6.2f  %s%s\n", ms[TRIES / 2], ms[TRIES - 1], hostile->name, ended_by);
    return ms[TRIES / 2];
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    bool met = time_omok(20);
    met &= time_omok(2500);
    met &= time_large_game("tests/cases/large-rules/chess.lua", 2);
    met &= time_large_game("tests/cases/large-rules/go.lua", 2);
    met &= time_large_game("tests/cases/large-rules/cards.lua", 8);
    printf("\nmedian  worst  of %d, in ms\n", TRIES);
    double worst_ms = 0;
    for (const struct hostile_case *hostile = hostile_cases(); hostile->name; hostile++) {
        double ms = time_hostile(hostile);
        worst_ms = ms > worst_ms ? ms : worst_ms;
    }
    printf("the greatest median is %.2f ms, and the target %d\n", worst_ms, MOST_HOSTILE_MS);
    return !met || worst_ms >= MOST_HOSTILE_MS;
}
