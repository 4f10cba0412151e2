#include "games/auction/auction.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "games/auction/instinct.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

struct sitting {
    struct rng rng;
    struct game_state *state;
    struct auction *auction;
    struct auction_table *table;
    struct game_events events;
    struct refusal why;
};

static json_t *checked(const char *text, struct game_terms *terms, struct refusal *why) {
    json_t *raw = json_loads(text, 0, NULL);
    *terms = (struct game_terms){0};
    json_t *options = auction_game.check_options(&auction_game, raw, terms, why);
    json_decref(raw);
    return options;
}

static void sit_down(struct sitting *sitting, const char *options_text, int seats, uint64_t seed) {
    *sitting = (struct sitting){0};
    struct game_terms terms;
    json_t *options = checked(options_text, &terms, &sitting->why);
    rng_seed_number(&sitting->rng, seed);
    sitting->state = auction_game.create(
        &(struct game_setup){.rules = 1, .options = options, .seats = seats, .rng = &sitting->rng});
    sitting->auction = (struct auction *)sitting->state;
    sitting->table = &sitting->auction->table;
    json_decref(options);
}

static void get_up(struct sitting *sitting) {
    auction_game.destroy(sitting->state);
    game_events_free(&sitting->events);
}

static bool submit(struct sitting *sitting, int seat, int type, int turn, match_ms at) {
    struct move move = {.type = type, .arg_count = 1, .args = {turn}};
    struct game_input input = {.kind = INPUT_MOVE, .seat = seat, .at = at, .move = &move};
    game_events_clear(&sitting->events);
    return auction_game.apply(sitting->state, &input, &sitting->events, &sitting->why);
}

static void play(struct sitting *sitting, int type, match_ms at) {
    assert_true(submit(sitting, sitting->table->to_move, type, sitting->auction->turn, at));
}

static json_t *view_of(const struct sitting *sitting, int viewer, match_ms now) {
    struct buffer text = {0};
    json_write_object(&text, NULL);
    auction_game.view(sitting->state, viewer, now, &text);
    json_end_object(&text);
    json_t *view = json_loadb(text.data, text.length, 0, NULL);
    buffer_free(&text);
    return view;
}

static int int_at(const json_t *list, size_t index) {
    return (int)json_integer_value(json_array_get(list, index));
}

static int load_cases(void **cases) {
    *cases = json_load_file("tests/cases/auction.json", 0, NULL);
    return *cases ? 0 : -1;
}

static int free_cases(void **cases) {
    json_decref(*cases);
    return 0;
}

static const json_t *cases_of(void **cases, const char *kind) {
    const json_t *list = json_object_get(*cases, kind);
    assert_true(json_array_size(list) > 0);
    return list;
}

static void hands_score_as_in_the_cases(void **cases) {
    const json_t *list = cases_of(cases, "scoring");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *hand = json_array_get(list, i), *items = json_object_get(hand, "items");
        struct auction_table table = {.seats = 1, .chips = {(int)json_int_at(hand, "chips")}};
        int by_costs = table.chips[0];
        for (size_t k = 0; k < json_array_size(items); k++) {
            by_costs -= auction_cost(table.held[0], -int_at(items, k));
            table.held[0] |= ITEM_SET_OF(-int_at(items, k));
        }
        assert_int_equal(auction_score(&table, 0), json_int_at(hand, "score"));
        assert_int_equal(by_costs, json_int_at(hand, "score"));
    }
}

static void set_position(struct auction_table *table, const json_t *position) {
    for (int seat = 0; seat < table->seats; seat++)
        table->chips[seat] = int_at(json_object_get(position, "chips"), (size_t)seat);
    table->to_move = (int)json_int_at(position, "turn");
    table->pot = (int)json_int_at(position, "pot");
    table->item = -(int)json_int_at(position, "item");
    if (json_int_at(position, "next"))
        table->deck[table->left - 1] = (uint8_t)-json_int_at(position, "next");
}

static void assert_position(const struct sitting *sitting, const json_t *position) {
    for (int seat = 0; seat < sitting->table->seats; seat++) {
        json_t *view = view_of(sitting, seat, 0);
        assert_int_equal(json_int_at(view, "chips"),
                         int_at(json_object_get(position, "chips"), (size_t)seat));
        assert_int_equal(json_int_at(view, "to_move"), json_int_at(position, "turn"));
        assert_int_equal(json_int_at(view, "pot"), json_int_at(position, "pot"));
        assert_int_equal(json_int_at(view, "item"), json_int_at(position, "item"));
        json_decref(view);
    }
}

static void turns_go_as_in_the_cases(void **cases) {
    const json_t *list = cases_of(cases, "turns");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *turn = json_array_get(list, i), *action = json_object_get(turn, "action");
        const json_t *before = json_object_get(turn, "before");
        const json_t *after = json_object_get(turn, "after");
        int seat = int_at(action, 0);
        int type = move_find_type(auction_game.moves, json_string_value(json_array_get(action, 1)));
        struct sitting sitting;
        sit_down(&sitting, "{}", 3, 1);
        set_position(sitting.table, before);
        bool legal = json_is_object(after);
        assert_int_equal(submit(&sitting, seat, type, 0, 0), legal);
        assert_int_equal(sitting.auction->turn, legal);
        assert_position(&sitting, legal ? after : before);
        int64_t gained = json_int_at(after, "gained");
        assert_int_equal(sitting.table->held[seat], gained ? ITEM_SET_OF(-gained) : 0);
        if (json_object_get(after, "legal")) {
            assert_false(submit(&sitting, seat, AUCTION_PASS, 1, 0));
            assert_string_equal(sitting.why.code, "no_chips");
            assert_true(submit(&sitting, seat, AUCTION_TAKE, 1, 0));
        }
        get_up(&sitting);
    }
}

static void ties_rank_as_in_the_cases(void **cases) {
    const json_t *list = cases_of(cases, "ranking");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *scores = json_object_get(json_array_get(list, i), "scores");
        const json_t *ranks = json_object_get(json_array_get(list, i), "ranks");
        struct auction auction = {.table.seats = (int)json_array_size(scores)};
        for (size_t seat = 0; seat < json_array_size(scores); seat++) {
            auction.table.held[seat] = ITEM_SET_OF(30) | ITEM_SET_OF(35);
            auction.table.chips[seat] = int_at(scores, seat) + 65;
        }
        struct game_result result = {0};
        auction_game.result((struct game_state *)&auction, &result);
        for (size_t seat = 0; seat < json_array_size(scores); seat++) {
            assert_int_equal(result.seat[seat].score, int_at(scores, seat));
            assert_int_equal(result.seat[seat].rank, int_at(ranks, seat));
            assert_int_equal(result.seat[seat].won, int_at(ranks, seat) == 1);
            json_decref(result.seat[seat].details);
        }
        json_decref(result.summary);
    }
}

static void each_rule_set_deals_its_chips_and_hides_its_items(void **unused) {
    (void)unused;
    const char *classic = "{\"rules\":\" Classic \"}";
    const struct {
        const char *options;
        int seats, chips, sold;
    } deals[] = {{"{}", 2, 10, 32},    {"{}", 6, 10, 32},   {classic, 3, 11, 24},
                 {classic, 5, 11, 24}, {classic, 6, 9, 24}, {classic, 7, 7, 24}};
    for (size_t i = 0; i < COUNT_OF(deals); i++) {
        struct sitting sitting;
        sit_down(&sitting, deals[i].options, deals[i].seats, i);
        for (int seat = 0; seat < deals[i].seats; seat++)
            assert_int_equal(sitting.table->chips[seat], deals[i].chips);
        item_set hidden = auction_hidden_items(sitting.table);
        while (!auction_game.waiting(sitting.state).over)
            play(&sitting, AUCTION_TAKE, 0);
        assert_int_equal(sitting.auction->turn, deals[i].sold);
        assert_int_equal(sitting.table->held[sitting.table->to_move] ^ hidden, ITEM_SET_ALL);
        get_up(&sitting);
    }
}

static void any_seat_may_start_and_any_item_be_first_or_hidden(void **unused) {
    (void)unused;
    item_set first = 0, hidden = 0;
    int starters = 0;
    struct rng rng;
    rng_seed_number(&rng, 1);
    for (int i = 0; i < 500; i++) {
        struct auction_table table;
        auction_deal(&table, AUCTION_MINUS, 6, &rng);
        first |= ITEM_SET_OF(table.item);
        hidden |= auction_hidden_items(&table);
        starters |= 1 << table.to_move;
    }
    assert_int_equal(first, ITEM_SET_ALL);
    assert_int_equal(hidden, ITEM_SET_ALL);
    assert_int_equal(starters, 0x3f);
}

static void options_set_seats_and_rating_or_name_their_fault(void **unused) {
    (void)unused;
    struct game_terms terms;
    struct refusal why;
    json_decref(checked("{}", &terms, &why));
    assert_true(terms.min_seats == 2 && terms.max_seats == 6 && terms.bots && terms.bots_cover);
    assert_string_equal(terms.ratings, "auction");
    json_decref(checked("{\"rules\":\"classic\"}", &terms, &why));
    assert_true(terms.min_seats == 3 && terms.max_seats == 7 && !terms.ratings);
    const char *faults[][2] = {{"{\"rules\":\"plus\"}", "rules"},
                               {"{\"turn_seconds\":-1}", "turn_seconds"},
                               {"{\"turn_seconds\":3601}", "turn_seconds"},
                               {"{\"chips\":5}", "chips"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_null(checked(faults[i][0], &terms, &why));
        assert_string_equal(why.field, faults[i][1]);
    }
}

static void a_timeout_passes_while_there_is_a_chip_and_then_takes(void **unused) {
    (void)unused;
    struct sitting sitting;
    sit_down(&sitting, "{\"turn_seconds\":10}", 2, 1);
    play(&sitting, AUCTION_PASS, 4000);
    json_t *view = view_of(&sitting, 0, 5000);
    assert_int_equal(json_int_at(view, "turn_left_ms"), 9000);
    json_decref(view);
    for (int pot = 1; pot <= 20; pot++) {
        assert_int_equal(sitting.table->pot, pot);
        assert_int_equal(auction_game.waiting(sitting.state).wake_at, 4000 + 10000 * pot);
        game_events_clear(&sitting.events);
        assert_true(auction_game.wake(sitting.state, &sitting.events));
    }
    assert_int_equal(sitting.table->chips[sitting.table->to_move], 20);
    assert_int_equal(sitting.table->left, 30);
    get_up(&sitting);
}

static void a_turn_starts_afresh_after_downtime(void **unused) {
    (void)unused;
    struct sitting sitting;
    sit_down(&sitting, "{\"turn_seconds\":10}", 2, 1);
    struct game_input resume = {.kind = INPUT_RESUME, .seat = -1, .at = 9000};
    assert_true(auction_game.apply(sitting.state, &resume, &sitting.events, &sitting.why));
    assert_int_equal(auction_game.waiting(sitting.state).wake_at, 19000);
    get_up(&sitting);
}

static int bot_choice(struct sitting *sitting, enum bot_level level) {
    json_t *view = view_of(sitting, sitting->table->to_move, 0);
    struct budget budget = {.units_left = 20 * BUDGET_UNITS_A_MS};
    struct bot_move answer;
    int seat = sitting->table->to_move, waiting_seat = auction_seat_after(sitting->table, seat);
    assert_false(auction_game.bot(&auction_game, view, waiting_seat, level, &sitting->rng, &budget,
                                  &answer));
    assert_true(
        auction_game.bot(&auction_game, view, seat, level, &sitting->rng, &budget, &answer));
    json_decref(view);
    return answer.move.type;
}

/* The benchmark has the figures; this only catches a bot that has lost its wits. */
static void the_hard_bot_wins_most_games_against_a_fixed_threshold(void **unused) {
    (void)unused;
    int wins = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        struct sitting sitting;
        sit_down(&sitting, "{}", 4, seed);
        while (sitting.table->item)
            play(&sitting,
                 sitting.table->to_move == 0 ? bot_choice(&sitting, BOT_HARD)
                                             : (int)auction_move_by_appetite(sitting.table, 3),
                 0);
        wins += auction_rank(sitting.table, 0) == 1;
        get_up(&sitting);
    }
    assert_in_range(wins, 11, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hands_score_as_in_the_cases),
        cmocka_unit_test(turns_go_as_in_the_cases),
        cmocka_unit_test(ties_rank_as_in_the_cases),
        cmocka_unit_test(each_rule_set_deals_its_chips_and_hides_its_items),
        cmocka_unit_test(any_seat_may_start_and_any_item_be_first_or_hidden),
        cmocka_unit_test(options_set_seats_and_rating_or_name_their_fault),
        cmocka_unit_test(a_timeout_passes_while_there_is_a_chip_and_then_takes),
        cmocka_unit_test(a_turn_starts_afresh_after_downtime),
        cmocka_unit_test(the_hard_bot_wins_most_games_against_a_fixed_threshold),
    };
    return cmocka_run_group_tests(tests, load_cases, free_cases);
}
