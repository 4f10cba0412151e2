#include "games/snake/snake.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "games/snake/wire.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

static json_t *close_and_parse(struct buffer *text) {
    json_end_object(text);
    json_t *value = json_loads(buffer_text(text), JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(value);
    buffer_free(text);
    return value;
}

static void assert_same(const json_t *actual, const json_t *expected, const char *what) {
    if (!json_equal(actual, expected))
        fail_msg("%s: %s is not %s", what, json_dumps(actual, JSON_ENCODE_ANY),
                 json_dumps(expected, JSON_ENCODE_ANY));
}

static void assert_json(const json_t *actual, const char *expected) {
    json_t *value = json_loads(expected, JSON_DECODE_ANY, NULL);
    assert_same(actual, value, "value");
    json_decref(value);
}

static json_t *load_cases(void) {
    json_t *cases = json_load_file("tests/cases/snake.json", 0, NULL);
    assert_non_null(cases);
    return cases;
}

static enum snake_dir dir_named(const json_t *name) {
    return snake_dir_from_letter(*json_string_value(name));
}

/* The field alone */

static void set_up_case(struct snake_field *field, const json_t *example) {
    snake_field_init(field, (int)json_int_at(example, "width"),
                     (int)json_int_at(example, "height"));
    size_t i, j;
    const json_t *entry, *pair;
    json_array_foreach(json_object_get(example, "snakes"), i, entry) {
        struct snake_cell body[8] = {0};
        json_array_foreach(json_object_get(entry, "body"), j, pair)
            body[j] = snake_cell_from_json(pair);
        enum snake_dir dir = SNAKE_UP;
        while (!snake_same_cell(snake_neighbour(body[1], dir), body[0]))
            dir++;
        snake_field_add_snake(field, body, (int)j, dir);
    }
    json_array_foreach(json_object_get(example, "food"), i, pair)
        snake_field_add_food(field, snake_cell_from_json(pair));
}

static json_t *field_view(const struct snake_field *field) {
    struct buffer text = {0};
    json_write_object(&text, NULL);
    snake_write_field(field, &text);
    return close_and_parse(&text);
}

static void check_snake(const json_t *actual, const json_t *expected, const char *id) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)expected, key, value) {
        const char *killer = strcmp(key, "by") == 0 ? json_string_value(value) : NULL;
        if (!killer)
            assert_same(json_object_get(actual, key), value, id);
        else if (*killer != '*')
            assert_int_equal(json_int_at(actual, "by"), *killer - 'A');
    }
}

static void play_case(const json_t *example) {
    const char *id = json_text_at(example, "id");
    const json_t *snakes = json_object_get(example, "snakes"), *entry;
    struct snake_field field;
    set_up_case(&field, example);
    size_t seat, ticks = json_array_size(json_object_get(json_array_get(snakes, 0), "moves"));
    for (size_t tick = 0; tick < ticks; tick++) {
        json_array_foreach(snakes, seat, entry) {
            enum snake_dir dir = dir_named(json_array_get(json_object_get(entry, "moves"), tick));
            if (dir != SNAKE_DIR_COUNT)
                snake_field_steer(&field, (int)seat, (struct snake_turn){dir, 0});
        }
        snake_field_step(&field);
    }
    json_t *view = field_view(&field);
    const json_t *expect = json_object_get(example, "expect");
    json_array_foreach(snakes, seat, entry)
        check_snake(json_array_get(json_object_get(view, "snakes"), seat),
                    json_object_get(json_object_get(expect, "snakes"), json_text_at(entry, "id")),
                    id);
    assert_same(json_object_get(view, "food"), json_object_get(expect, "food"), id);
    json_decref(view);
    snake_field_free(&field);
}

static void collisions_follow_the_cases(void **unused) {
    (void)unused;
    json_t *cases = load_cases(), *example;
    size_t i;
    json_array_foreach(json_object_get(cases, "collisions"), i, example)
        play_case(example);
    assert_int_equal(i, 21);
    json_decref(cases);
}

static void quick_turns_follow_the_cases(void **unused) {
    (void)unused;
    json_t *cases = load_cases(), *example, *name;
    size_t i, j;
    json_array_foreach(json_object_get(cases, "keys"), i, example) {
        struct snake_field field;
        snake_field_init(&field, 9, 9);
        snake_field_add_snake(&field, (struct snake_cell[]){{4, 4}, {3, 4}, {2, 4}}, 3,
                              dir_named(json_object_get(example, "heading")));
        json_array_foreach(json_object_get(example, "keys_within_one_tick"), j, name)
            snake_field_steer(&field, 0, (struct snake_turn){dir_named(name), 0});
        json_array_foreach(json_object_get(example, "next_ticks"), j, name) {
            assert_int_equal(snake_field_step(&field).died, 0);
            assert_int_equal(field.snakes[0].dir, dir_named(name));
        }
        snake_field_free(&field);
    }
    assert_int_equal(i, 4);
    json_decref(cases);
}

/* Whole matches. `seen` is the first view with every diff since folded into it. */

struct table {
    struct rng rng;
    struct game_state *state;
    struct game_events events;
    json_t *seen;
    match_ms now;
    size_t longest_diff;
};

static json_t *table_view(const struct table *table) {
    struct buffer text = {0};
    json_write_object(&text, NULL);
    snake_game.view(table->state, VIEWER_SPECTATOR, table->now, &text);
    return close_and_parse(&text);
}

static void table_open(struct table *table, const char *raw_options, int seats, uint64_t seed) {
    *table = (struct table){0};
    struct game_terms terms = {0};
    struct refusal why;
    json_t *raw = json_loads(raw_options, 0, NULL);
    json_t *options = snake_game.check_options(&snake_game, raw, &terms, &why);
    assert_non_null(options);
    rng_seed_number(&table->rng, seed);
    table->state = snake_game.create(&(struct game_setup){
        .rules = 1, .options = options, .seats = seats, .rng = &table->rng, .game = &snake_game});
    table->seen = table_view(table);
    json_decref(raw);
    json_decref(options);
}

static void table_close(struct table *table) {
    json_t *view = table_view(table);
    json_object_del(view, "starts_in_ms");
    json_object_del(table->seen, "starts_in_ms");
    assert_same(table->seen, view, "folded");
    json_decref(view);
    json_decref(table->seen);
    game_events_free(&table->events);
    snake_game.destroy(table->state);
}

static void fold_events(struct table *table) {
    for (int i = 0; i < table->events.count; i++) {
        struct buffer text = {0};
        json_write_object(&text, NULL);
        game_events_write(&table->events, i, &text);
        if (text.length > table->longest_diff)
            table->longest_diff = text.length;
        json_t *diff = close_and_parse(&text);
        snake_fold(table->seen, diff);
        json_decref(diff);
    }
    game_events_clear(&table->events);
}

static bool table_apply(struct table *table, enum game_input_kind kind, int seat,
                        const struct move *move) {
    struct refusal why;
    struct game_input input = {.kind = kind, .seat = seat, .at = table->now, .move = move};
    bool accepted = snake_game.apply(table->state, &input, &table->events, &why);
    fold_events(table);
    return accepted;
}

static bool table_steer(struct table *table, int seat, enum snake_dir dir, int tick) {
    return table_apply(table, INPUT_MOVE, seat,
                       &(struct move){.type = 0, .arg_count = 2, .args = {(int32_t)dir, tick}});
}

static bool table_tick(struct table *table) {
    table->now = snake_game.waiting(table->state).wake_at;
    bool journaled = snake_game.wake(table->state, &table->events);
    assert_int_equal(table->events.count, 1);
    fold_events(table);
    return journaled;
}

static bool is_over(const struct table *table) {
    return snake_game.waiting(table->state).over;
}

static const json_t *seen_snake(const struct table *table, int seat) {
    return json_array_get(json_object_get(table->seen, "snakes"), (size_t)seat);
}

static struct snake_cell seen_head(const struct table *table, int seat) {
    return snake_cell_from_json(
        json_array_get(json_object_get(seen_snake(table, seat), "body"), 0));
}

static struct game_result table_result(const struct table *table) {
    struct game_result result = {0};
    assert_true(is_over(table));
    snake_game.result(table->state, &result);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        json_decref(result.seat[seat].details);
    return result;
}

static void solo_starts_in_the_centre_and_ends_on_the_wall(void **unused) {
    (void)unused;
    struct table table;
    table_open(&table, "{}", 1, 1);
    assert_json(seen_snake(&table, 0),
                "{\"seat\":0,\"body\":[[12,12]],\"dir\":\"up\",\"alive\":true,\"score\":0}");
    assert_int_equal(json_int_at(table.seen, "starts_in_ms"), 3000);
    /* Stored matches depend on where a seed puts the food. */
    assert_json(json_object_get(table.seen, "food"), "[[3,2]]");
    for (int tick = 0; tick < 12; tick++) {
        assert_false(table_tick(&table));
        assert_int_equal(table.now, 3000 + 100 * tick);
        assert_null(json_object_get(table.seen, "starts_in_ms"));
    }
    assert_true(table_tick(&table));
    assert_string_equal(json_text_at(seen_snake(&table, 0), "cause"), "wall");
    struct game_result result = table_result(&table);
    assert_false(result.seat[0].won);
    assert_string_equal(result.unranked, "not_steered");
    table_close(&table);
}

static void a_turn_waits_for_its_tick(void **unused) {
    (void)unused;
    struct table table;
    table_open(&table, "{}", 1, 1);
    assert_false(table_steer(&table, 0, SNAKE_RIGHT, 101));
    assert_true(table_steer(&table, 0, SNAKE_LEFT, 4));
    for (int tick = 0; tick < 5; tick++)
        table_tick(&table);
    assert_true(snake_same_cell(seen_head(&table, 0), (struct snake_cell){10, 9}));
    assert_true(table_steer(&table, 0, SNAKE_DOWN, 2));
    table_tick(&table);
    assert_true(snake_same_cell(seen_head(&table, 0), (struct snake_cell){10, 10}));
    table_close(&table);
}

static void resuming_counts_down_again(void **unused) {
    (void)unused;
    struct table table;
    table_open(&table, "{}", 1, 1);
    table_tick(&table);
    table_steer(&table, 0, SNAKE_LEFT, MOVE_ABSENT);
    table.now += 40;
    assert_true(table_apply(&table, INPUT_RESUME, -1, NULL));
    assert_int_equal(json_int_at(table.seen, "starts_in_ms"), 3000);
    table_tick(&table);
    assert_int_equal(table.now, 6040);
    assert_true(snake_same_cell(seen_head(&table, 0), (struct snake_cell){12, 10}));
    table_close(&table);
}

static bool table_pause(struct table *table, bool paused) {
    return table_apply(table, INPUT_MOVE, 0,
                       &(struct move){.type = paused ? SNAKE_MOVE_PAUSE : SNAKE_MOVE_RESUME});
}

static void a_pause_outlasts_downtime_and_ends_in_a_countdown(void **unused) {
    (void)unused;
    struct table table;
    table_open(&table, "{}", 1, 1);
    table_tick(&table);
    assert_true(table_pause(&table, false));
    assert_int_equal(snake_game.waiting(table.state).wake_at, 3100);
    assert_null(json_object_get(table.seen, "paused"));

    table_steer(&table, 0, SNAKE_LEFT, MOVE_ABSENT);
    assert_true(table_pause(&table, true));
    assert_true(table_pause(&table, true));
    assert_false(table_steer(&table, 0, SNAKE_RIGHT, MOVE_ABSENT));
    assert_true(table_apply(&table, INPUT_RESUME, -1, NULL));
    assert_int_equal(snake_game.waiting(table.state).wake_at, GAME_NEVER);
    assert_json(json_object_get(table.seen, "paused"), "true");
    assert_null(json_object_get(table.seen, "starts_in_ms"));

    table.now = 60000;
    assert_true(table_pause(&table, false));
    assert_json(json_object_get(table.seen, "paused"), "false");
    table_tick(&table);
    assert_int_equal(table.now, 63000);
    assert_true(snake_same_cell(seen_head(&table, 0), (struct snake_cell){12, 10}));
    table_close(&table);
}

static struct game_result run_into_the_wall(struct table *table) {
    while (!is_over(table))
        table_tick(table);
    struct game_result result = table_result(table);
    table_close(table);
    return result;
}

static void a_record_takes_a_steer_and_no_pause(void **unused) {
    (void)unused;
    struct table table;
    table_open(&table, "{}", 1, 1);
    table_steer(&table, 0, SNAKE_RIGHT, MOVE_ABSENT);
    assert_null(run_into_the_wall(&table).unranked);

    for (int pauses = 0; pauses < 2; pauses++) {
        table_open(&table, "{}", 1, 1);
        table_pause(&table, pauses);
        table_pause(&table, false);
        table_steer(&table, 0, SNAKE_LEFT, 11); /* To the food at 3,2. */
        struct game_result result = run_into_the_wall(&table);
        assert_int_equal(result.seat[0].score, 1);
        assert_string_equal(result.unranked ? result.unranked : "", pauses ? "paused" : "");
    }

    int lucky_meals = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        table_open(&table, "{\"width\":4,\"height\":4}", 1, seed);
        struct game_result result = run_into_the_wall(&table);
        assert_string_equal(result.unranked, "not_steered");
        lucky_meals += result.seat[0].score > 0;
    }
    assert_true(lucky_meals > 0);
}

/* A round trip over every cell of a board of even width, with the top row as the way back. */
static enum snake_dir tour_dir(struct snake_cell at, int width, int height) {
    if (at.y == 0)
        return at.x == width - 1 ? SNAKE_DOWN : SNAKE_RIGHT;
    if (at.x % 2)
        return at.y == height - 1 ? SNAKE_LEFT : SNAKE_DOWN;
    return at.y == 1 && at.x > 0 ? SNAKE_LEFT : SNAKE_UP;
}

static void only_going_straight_on_is_left_out_of_the_journal(void **unused) {
    (void)unused;
    struct table table;
    table_open(&table, "{\"width\":8,\"height\":7}", 1, 1);
    while (!is_over(&table)) {
        json_t *before = json_deep_copy(json_array_get(json_object_get(table.seen, "snakes"), 0));
        table_steer(&table, 0, tour_dir(seen_head(&table, 0), 8, 7), MOVE_ABSENT);
        bool journaled = table_tick(&table);
        const json_t *after = json_array_get(json_object_get(table.seen, "snakes"), 0);
        bool turned = strcmp(json_text_at(before, "dir"), json_text_at(after, "dir")) != 0;
        bool ate = json_int_at(before, "score") != json_int_at(after, "score");
        assert_int_equal(journaled, turned || ate);
        json_decref(before);
    }
    table_close(&table);
}

static void a_full_board_wins_and_diffs_stay_small(void **unused) {
    (void)unused;
    for (uint64_t seed = 0; seed < 5; seed++) {
        struct table table;
        table_open(&table, "{\"width\":8,\"height\":7}", 1, seed);
        while (!is_over(&table)) {
            table_steer(&table, 0, tour_dir(seen_head(&table, 0), 8, 7), MOVE_ABSENT);
            table_tick(&table);
        }
        struct game_result result = table_result(&table);
        assert_true(result.seat[0].won);
        assert_int_equal(result.seat[0].score, 55);
        assert_in_range(table.longest_diff, 1, 52);
        table_close(&table);
    }
}

static void closing_walls_end_a_stand_off(void **unused) {
    (void)unused;
    static const enum snake_dir circle[] = {SNAKE_UP, SNAKE_RIGHT, SNAKE_DOWN, SNAKE_LEFT};
    struct table table;
    table_open(&table, "{}", 2, 1);
    for (int tick = 0; !is_over(&table); tick++) {
        table_steer(&table, 0, circle[tick % 4], MOVE_ABSENT);
        table_steer(&table, 1, snake_opposite(circle[tick % 4]), MOVE_ABSENT);
        table_tick(&table);
        assert_int_equal(json_int_at(table.seen, "margin"), tick < 599 ? 0 : (tick - 559) / 40);
    }
    struct game_result result = table_result(&table);
    for (int seat = 0; seat < 2; seat++) {
        assert_string_equal(json_text_at(seen_snake(&table, seat), "cause"), "wall");
        assert_int_equal(result.seat[seat].rank, 1);
        assert_false(result.seat[seat].won);
    }
    assert_int_equal(json_int_at(table.seen, "margin"), 6);
    table_close(&table);
}

static void the_last_alive_wins(void **unused) {
    (void)unused;
    struct table table;
    table_open(&table, "{}", 3, 1);
    table_steer(&table, 0, SNAKE_LEFT, MOVE_ABSENT);
    while (json_bool_at(seen_snake(&table, 0), "alive"))
        table_tick(&table);
    assert_false(is_over(&table));
    assert_true(table_apply(&table, INPUT_LEAVE, 2, NULL));
    struct game_result result = table_result(&table);
    static const int ranks[] = {3, 1, 2};
    for (int seat = 0; seat < 3; seat++) {
        assert_int_equal(result.seat[seat].rank, ranks[seat]);
        assert_int_equal(result.seat[seat].score, 3 - ranks[seat]);
        assert_int_equal(result.seat[seat].won, seat == 1);
    }
    table_close(&table);
}

static void assert_food_is_on_free_cells(const json_t *view) {
    size_t i, j, k;
    const json_t *food, *snake, *cell;
    json_array_foreach(json_object_get(view, "food"), i, food) {
        assert_true(snake_within(snake_cell_from_json(food), (int)json_int_at(view, "width"),
                                 (int)json_int_at(view, "height"),
                                 (int)json_int_at(view, "margin")));
        json_array_foreach(json_object_get(view, "snakes"), j, snake)
            json_array_foreach(json_object_get(snake, "body"), k, cell)
                assert_false(json_bool_at(snake, "alive") && json_equal(cell, food));
    }
}

/* Whether the first level wins a duel against the second. */
static bool duel(enum bot_level first, enum bot_level second, uint64_t seed) {
    struct table table;
    struct rng rng;
    rng_seed_number(&rng, seed + 1000);
    table_open(&table, "{\"width\":12,\"height\":12}", 2, seed);
    while (!is_over(&table)) {
        for (int seat = 0; seat < 2; seat++) {
            struct bot_move bot;
            struct budget budget = {.units_left = BUDGET_UNITS_A_MS};
            if (snake_game.bot(&snake_game, table.seen, seat, seat ? second : first, &rng, &budget,
                               &bot))
                assert_true(table_apply(&table, INPUT_MOVE, seat, &bot.move));
        }
        table_tick(&table);
        assert_food_is_on_free_cells(table.seen);
    }
    bool won = table_result(&table).seat[0].won;
    table_close(&table);
    return won;
}

static void stronger_bots_win_more(void **unused) {
    (void)unused;
    int hard_wins = 0, normal_wins = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        hard_wins += duel(BOT_HARD, BOT_NORMAL, seed);
        normal_wins += duel(BOT_NORMAL, BOT_EASY, seed);
    }
    assert_in_range(hard_wins, 22, 40);
    assert_in_range(normal_wins, 22, 40);
}

static void only_default_options_have_a_leaderboard(void **unused) {
    (void)unused;
    static const struct {
        const char *options, *refused_field;
        bool ranked;
    } rows[] = {
        {"{}", NULL, true},
        {"{\"width\":25,\"tick_ms\":100}", NULL, true},
        {"{\"tick_ms\":1000}", NULL, false},
        {"{\"height\":24}", NULL, false},
        {"{\"tick_ms\":49}", "tick_ms", false},
        {"{\"width\":101}", "width", false},
        {"{\"height\":3}", "height", false},
        {"{\"speed\":3}", "speed", false},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        struct game_terms terms = {0};
        struct refusal why = {0};
        json_t *raw = json_loads(rows[i].options, 0, NULL);
        json_t *options = snake_game.check_options(&snake_game, raw, &terms, &why);
        assert_string_equal(why.field, rows[i].refused_field ? rows[i].refused_field : "");
        assert_int_equal(options != NULL, !rows[i].refused_field);
        assert_int_equal(terms.records != NULL, rows[i].ranked);
        json_decref(options);
        json_decref(raw);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(collisions_follow_the_cases),
        cmocka_unit_test(quick_turns_follow_the_cases),
        cmocka_unit_test(solo_starts_in_the_centre_and_ends_on_the_wall),
        cmocka_unit_test(a_turn_waits_for_its_tick),
        cmocka_unit_test(resuming_counts_down_again),
        cmocka_unit_test(a_pause_outlasts_downtime_and_ends_in_a_countdown),
        cmocka_unit_test(a_record_takes_a_steer_and_no_pause),
        cmocka_unit_test(only_going_straight_on_is_left_out_of_the_journal),
        cmocka_unit_test(a_full_board_wins_and_diffs_stay_small),
        cmocka_unit_test(closing_walls_end_a_stand_off),
        cmocka_unit_test(the_last_alive_wins),
        cmocka_unit_test(stronger_bots_win_more),
        cmocka_unit_test(only_default_options_have_a_leaderboard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
