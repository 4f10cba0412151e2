/* The bots that a drop-in gets for listing its legal moves. */
#include "base/alloc.h"
#include "base/embedded.h"
#include "games/dropin/dropin.h"
#include "games/dropin/folder.h"
#include "match/match.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROOM_BUDGET_MS = 100 };

struct sitting {
    struct match *match;
    struct match_step step;
    struct rng rng; /* The bots'. */
    int budget_ms;
};

static struct game *compile(const char *text) {
    struct refusal why;
    struct game *game = dropin_compile(
        &(struct dropin_source){.id = "test", .text = text, .length = strlen(text)}, &why);
    if (!game)
        fail_msg("%s", why.message);
    return game;
}

static struct game *compile_template(int size, int line) {
    const struct embedded_game_file *file = embedded_template_files;
    while (!folder_is_rules(file->path))
        file++;
    char *text = alloc_text(file->bytes);
    strstr(text, "SIZE = 3")[7] = (char)('0' + size);
    strstr(text, "LINE = 3")[7] = (char)('0' + line);
    struct game *game = compile(text);
    free(text);
    return game;
}

static void sit(struct sitting *sitting, const struct game *game, int seats, uint64_t match_seed,
                uint64_t bot_seed) {
    *sitting = (struct sitting){.budget_ms = ROOM_BUDGET_MS};
    json_t *options = json_object();
    struct match_setup setup = {
        .game = game, .rules = game->rules, .seats = seats, .options = options};
    rng_seed_number(&sitting->rng, match_seed);
    rng_fill(&sitting->rng, setup.seed, sizeof setup.seed);
    rng_seed_number(&sitting->rng, bot_seed);
    sitting->match = match_create(&setup, &sitting->step);
    json_decref(options);
}

static void get_up(struct sitting *sitting) {
    assert_null(sitting->match->game->fault(sitting->match->state));
    match_destroy(sitting->match);
    match_step_free(&sitting->step);
}

static bool ask(struct sitting *sitting, int seat, enum bot_level level, struct bot_move *choice) {
    const struct game *game = sitting->match->game;
    struct budget budget = {.units_left = sitting->budget_ms * BUDGET_UNITS_A_MS};
    struct buffer text = {0};
    match_write_bot_view(sitting->match, seat, 0, &text);
    json_t *view = game_read_view(game, &text, &budget);
    *choice = (struct bot_move){0};
    bool moved = game->bot(game, view, seat, level, &sitting->rng, &budget, choice);
    assert_true(budget.units_left > -BUDGET_UNITS_A_MS);
    json_decref(view);
    buffer_free(&text);
    return moved;
}

static void play(struct sitting *sitting, int seat, const struct move *move) {
    struct refusal why;
    struct game_input input = {.kind = INPUT_MOVE, .seat = seat, .move = move};
    if (!match_apply(sitting->match, &input, &sitting->step, &why))
        fail_msg("%s", why.message);
}

/* Gives the move's first field. */
static int let_bot_play(struct sitting *sitting, int seat, enum bot_level level) {
    struct bot_move choice;
    assert_true(ask(sitting, seat, level, &choice));
    assert_string_equal(choice.fault, "");
    play(sitting, seat, &choice.move);
    return choice.move.args[0];
}

static bool has_won(const struct sitting *sitting, int seat) {
    struct game_result result = {0};
    sitting->match->game->result(sitting->match->state, &result);
    for (int i = 0; i < GAME_MAX_SEATS; i++)
        json_decref(result.seat[i].details);
    return result.seat[seat].won;
}

static void play_to_end(struct sitting *sitting, const enum bot_level *levels) {
    while (!sitting->match->wait.over) {
        int seat = __builtin_ctzll(sitting->match->wait.to_move);
        let_bot_play(sitting, seat, levels[seat]);
    }
}

static const char NIM[] =
    "return { seats = 2, setup = function() return { to_move = 0, left = 14 } end,\n"
    "moves = { take = { fields = { n = number(1, 3) }, play = function(state, seat, move)\n"
    "  state.left, state.to_move = state.left - move.n, 1 - seat end } },\n"
    "result = function(state) return state.left <= 0 and { winner = 1 - state.to_move } end,\n"
    "view = function(state) return state end,\n"
    "legal = function() return { { type = 'take', n = 1 }, { type = 'take', n = 2 },\n"
    "  { type = 'take', n = 3 } } end }";

/* Each side begins in turn. SEARCH_GAMES plays that many of a slower game: lines of 4 on 5 by 5. */
static void assert_beats(enum bot_level stronger, enum bot_level weaker) {
    const char *wanted = getenv("SEARCH_GAMES");
    int games = wanted ? (int)strtol(wanted, NULL, 10) : 8, wins = 0, losses = 0;
    struct game *game = wanted ? compile_template(5, 4) : compile(NIM);
    for (int i = 0; i < games; i++) {
        struct sitting sitting;
        sit(&sitting, game, 2, 0, (uint64_t)i);
        play_to_end(&sitting,
                    (enum bot_level[]){i % 2 ? weaker : stronger, i % 2 ? stronger : weaker});
        wins += has_won(&sitting, i % 2);
        losses += has_won(&sitting, 1 - i % 2);
        get_up(&sitting);
    }
    print_message("won %d and lost %d of %d\n", wins, losses, games);
    assert_true(wins > games / 2 && wins >= 2 * losses);
    game->release(game);
}

static void hard_beats_normal(void **unused) {
    (void)unused;
    assert_beats(BOT_HARD, BOT_NORMAL);
}

static void normal_beats_easy(void **unused) {
    (void)unused;
    assert_beats(BOT_NORMAL, BOT_EASY);
}

/* Here a few playouts are all that the budget allows. */
static void hard_blocks_and_wins_on_a_large_board(void **unused) {
    (void)unused;
    struct game *game = compile_template(9, 5);
    struct sitting sitting;
    sit(&sitting, game, 2, 0, 1);
    for (int i = 0; i < 7; i++)
        play(&sitting, i % 2, &(struct move){.arg_count = 2, .args = {i / 2, i % 2 * 8}});
    struct bot_move choice;
    assert_true(ask(&sitting, 1, BOT_HARD, &choice));
    assert_memory_equal(choice.move.args, ((int32_t[]){4, 0}), 2 * sizeof(int32_t));
    play(&sitting, 1, &(struct move){.arg_count = 2, .args = {3, 8}});
    let_bot_play(&sitting, 0, BOT_HARD);
    assert_true(sitting.match->wait.over && has_won(&sitting, 0));
    get_up(&sitting);
    game->release(game);
}

/* Seat 0 picks a number from 1 to 4, and that settles it. */
static struct game *compile_pick(const char *play, const char *view, const char *more) {
    struct buffer text = {0};
    buffer_printf(&text,
                  "local secret\n"
                  "return { seats = { min = 2, max = 4 },\n"
                  "  setup = function(seats)\n"
                  "    secret = math.random(4)\n"
                  "    return { to_move = 0, seats = seats, box = { secret } } end,\n"
                  "  moves = { pick = { fields = { n = number(1, 4) },\n"
                  "    play = function(state, seat, move) local n = move.n %s end } },\n"
                  "  result = function(state) return state.result end,\n"
                  "  view = function(state, seat) return %s end,\n"
                  "  legal = function(view) local moves = {}\n"
                  "    for n = 1, 4 do moves[n] = { type = 'pick', n = n } end\n"
                  "    return moves end,\n"
                  "  %s }",
                  play, view, more);
    struct game *game = compile(buffer_text(&text));
    buffer_free(&text);
    return game;
}

#define GUESS "state.result = { winner = n == state.box[1] and 0 or 1 }"
#define BLIND "{ to_move = 0 }"

enum { SEEDS = 24 };

/* With the same luck of its own in each match. Counts its wins, and its different picks. */
static int guess_secrets(struct game *game, int *different_picks) {
    int wins = 0;
    unsigned picks = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct sitting sitting;
        sit(&sitting, game, 2, seed, 7);
        sitting.budget_ms = 1;
        picks |= 1U << let_bot_play(&sitting, 0, BOT_HARD);
        wins += has_won(&sitting, 0);
        get_up(&sitting);
    }
    *different_picks = __builtin_popcount(picks);
    game->release(game);
    return wins;
}

static void a_bot_cannot_use_a_secret(void **unused) {
    (void)unused;
    int picks;
    assert_int_equal(guess_secrets(compile_pick(GUESS, "state", ""), &picks), SEEDS);
    assert_int_equal(picks, 4);
    /* Not even if `imagine` reaches for the variable that holds it in the real match. */
    const char *peeks = "imagine = function(view) view.box = { secret or math.random(4) } "
                        "return view end";
    assert_in_range(guess_secrets(compile_pick(GUESS, BLIND, peeks), &picks), 1, SEEDS / 2);
    assert_int_equal(picks, 1);
}

/* How often each pick is made, with other luck each time. */
static void count_picks(struct game *game, int seats, int counts[5]) {
    memset(counts, 0, 5 * sizeof *counts);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct sitting sitting;
        sit(&sitting, game, seats, seed, seed);
        sitting.budget_ms = 3;
        counts[let_bot_play(&sitting, 0, BOT_HARD)]++;
        get_up(&sitting);
    }
    game->release(game);
}

static void what_fails_in_its_mind_voids_nothing(void **unused) {
    (void)unused;
    static const char *const minds[] = {"", "imagine = function() error('no') end",
                                        "imagine = function() while true do end end"};
    for (size_t i = 0; i < COUNT_OF(minds); i++) {
        int counts[5];
        count_picks(compile_pick(GUESS, BLIND, minds[i]), 2, counts);
        assert_true(counts[1] && counts[2] && counts[3] && counts[4]);
    }
}

static void it_takes_the_best_odds_and_not_a_lucky_draw(void **unused) {
    (void)unused;
    int counts[5];
    count_picks(compile_pick("state.result = { winner = math.random(10) <= (n == 3 and 9 or 4) "
                             "and 0 or 1 }",
                             "state", ""),
                2, counts);
    assert_int_equal(counts[3], SEEDS);
}

static void it_plays_for_its_place_among_four(void **unused) {
    (void)unused;
    int counts[5];
    count_picks(
        compile_pick("state.result = { scores = { [0] = ({ 5, 25, 15, 0 })[n], 10, 20, 30 } }",
                     "state", ""),
        4, counts);
    assert_int_equal(counts[2], SEEDS);
}

/* Seat 0 hides in one of three places, or settles for a draw, while seat 1 looks in one. To hide
 * wins two times in three, unless the seeker is thought to see it. */
static void a_rival_does_not_see_a_move_made_at_the_same_time(void **unused) {
    (void)unused;
    int counts[5];
    count_picks(
        compile("return { seats = 2,\n"
                "setup = function() return { to_move = { 0, 1 }, picks = {} } end,\n"
                "moves = { pick = { fields = { n = number(1, 4) },\n"
                "  play = function(state, seat, move)\n"
                "    state.picks[seat], state.to_move = move.n, 1 - seat end } },\n"
                "result = function(state) local hid, sought = state.picks[0], state.picks[1]\n"
                "  if hid and sought then\n"
                "    return hid == 4 and {} or { winner = hid == sought and 1 or 0 } end end,\n"
                "view = function(state) return { to_move = state.to_move, picks = {} } end,\n"
                "legal = function(view, seat) local moves = {}\n"
                "  for n = 1, 4 - seat do moves[n] = { type = 'pick', n = n } end\n"
                "  return moves end }"),
        2, counts);
    assert_in_range(counts[4], 0, SEEDS / 8);
}

static void a_fault_of_legal_on_the_real_view_is_named(void **unused) {
    (void)unused;
    struct game *game = compile_pick(GUESS, BLIND, "legal = function(view) return view.a.b end");
    struct sitting sitting;
    struct bot_move choice;
    sit(&sitting, game, 2, 0, 0);
    assert_false(ask(&sitting, 0, BOT_EASY, &choice));
    assert_non_null(strstr(choice.fault, "test/rules.lua:13: "));
    get_up(&sitting);
    game->release(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_beats_normal),
        cmocka_unit_test(normal_beats_easy),
        cmocka_unit_test(hard_blocks_and_wins_on_a_large_board),
        cmocka_unit_test(a_bot_cannot_use_a_secret),
        cmocka_unit_test(what_fails_in_its_mind_voids_nothing),
        cmocka_unit_test(it_takes_the_best_odds_and_not_a_lucky_draw),
        cmocka_unit_test(it_plays_for_its_place_among_four),
        cmocka_unit_test(a_rival_does_not_see_a_move_made_at_the_same_time),
        cmocka_unit_test(a_fault_of_legal_on_the_real_view_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
