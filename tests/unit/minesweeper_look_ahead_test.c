/* What is sent ahead, against every layout that fits the view. */
#include "base/alloc.h"
#include "base/json_write.h"
#include "games/minesweeper/analysis.h"
#include "games/minesweeper/outlook.h"
#include "minesweeper/session.h"

#include <stdlib.h>

enum { AMPLE = BUDGET_UNITS_A_MS, MOST_MOVES = 3000 };

/* A co-op game with lives to spare, and what its one player has been sent. */
struct trial {
    struct session session;
    struct game_outlook *outlook;
    int64_t budget, most_spent;
    struct buffer messages;
    char sent[FIELD_MAX_CELLS]; /* NUL where nothing was. */
    struct move moves[MOST_MOVES];
    int move_count;
};

static struct trial *trial_start(const struct field *field, int64_t budget) {
    json_t *layout = json_array();
    for (int cell = 0; cell < field->cells; cell++)
        if (field->mined[cell])
            json_array_append_new(layout, field_cell_to_json(field, cell));
    json_t *options = json_pack("{ss si si si so}", "mode", "coop", "lives", 10000, "width",
                                field->width, "height", field->height, "layout", layout);
    char *text = json_dumps(options, 0);
    struct trial *trial = alloc_zeroed(1, sizeof *trial);
    session_start(&trial->session, text, 1, 0);
    trial->outlook = mines_look_ahead.create(trial->session.state, 0);
    trial->budget = budget;
    free(text);
    json_decref(options);
    return trial;
}

static void trial_free(struct trial *trial) {
    mines_look_ahead.destroy(trial->outlook);
    session_free(&trial->session);
    buffer_free(&trial->messages);
    free(trial);
}

static const char *shown_in(const struct trial *trial) {
    return trial->session.common->boards->shown;
}

static bool is_covered(const struct trial *trial, int cell) {
    return !shows_number(shown_in(trial)[cell]) && shown_in(trial)[cell] != SHOWN_HIT;
}

/* Each cell must be new to `sent`, covered and safe, and have its true number. */
static void read_news(struct trial *trial, char *sent) {
    const struct field *field = &trial->session.common->field;
    struct buffer text = {0};
    json_write_object(&text, NULL);
    mines_look_ahead.write_news(trial->outlook, &text);
    json_end_object(&text);
    json_t *message = json_loadb(text.data, text.length, 0, NULL), *run;
    size_t index;
    json_array_foreach(json_object_get(message, "cells"), index, run) {
        int x, y;
        const char *numbers;
        assert_int_equal(json_unpack(run, "[iis!]", &x, &y, &numbers), 0);
        for (int cell = y * field->width + x; *numbers; cell++, numbers++) {
            assert_true(!sent[cell] && is_covered(trial, cell) && !field->mined[cell]);
            assert_int_equal(*numbers, '0' + field_number(field, cell));
            sent[cell] = *numbers;
        }
    }
    buffer_append(&trial->messages, text.data, text.length);
    json_decref(message);
    buffer_free(&text);
}

/* False once the game is over. */
static bool trial_play(struct trial *trial, struct move move) {
    assert_true(trial->move_count < MOST_MOVES);
    trial->moves[trial->move_count++] = move;
    assert_string_equal(session_play(&trial->session, 0, &move), "ok");
    buffer_append_char(&trial->messages, '\n');
    struct budget budget = {.units_left = trial->budget};
    if (mines_look_ahead.sharers(trial->session.state, 0) &&
        mines_look_ahead.advance(trial->outlook, &budget))
        read_news(trial, trial->sent);
    if (trial->budget - budget.units_left > trial->most_spent)
        trial->most_spent = trial->budget - budget.units_left;
    return !session_is_over(&trial->session);
}

static struct move move_at(const struct field *field, enum mines_move type, int cell) {
    return (struct move){.type = (int)type,
                         .args = {cell % field->width, cell / field->width, MOVE_ABSENT}};
}

/* Mostly safe clicks, with flags both right and wrong, chords, and mines that are hit. */
static struct move random_move(const struct field *field, struct rng *rng) {
    int cell = (int)rng_below(rng, (uint32_t)field->cells);
    uint32_t choice = rng_below(rng, 10);
    if (choice < 3)
        return move_at(field, choice ? MINES_FLAG : MINES_CHORD, cell);
    while (choice > 3 && field->mined[cell])
        cell = (int)rng_below(rng, (uint32_t)field->cells);
    return move_at(field, MINES_CLICK, cell);
}

static void assert_recalls_all(struct trial *trial) {
    char recalled[FIELD_MAX_CELLS] = {0};
    size_t length = trial->messages.length;
    if (mines_look_ahead.recall(trial->outlook))
        read_news(trial, recalled);
    trial->messages.length = length;
    for (int cell = 0; cell < trial->session.common->field.cells; cell++)
        assert_int_equal(recalled[cell], is_covered(trial, cell) ? trial->sent[cell] : 0);
}

static void assert_twin_is_sent_the_same(const struct trial *trial, const struct field *other) {
    struct trial *twin = trial_start(other, trial->budget);
    for (int i = 0; i < trial->move_count; i++)
        trial_play(twin, trial->moves[i]);
    assert_int_equal(twin->messages.length, trial->messages.length);
    assert_memory_equal(twin->messages.data, trial->messages.data, trial->messages.length);
    trial_free(twin);
}

/* The layouts of a board of under 32 cells, a bit a cell. */
struct layouts {
    uint32_t *list, around[32];
    size_t count;
};

static struct layouts every_layout(const struct field *field) {
    struct layouts layouts = {0};
    struct buffer list = {0};
    for (uint32_t mines = (1u << field->mines) - 1; mines < 1u << field->cells; layouts.count++) {
        buffer_append(&list, &mines, sizeof mines);
        uint32_t lowest = mines & -mines, carried = mines + lowest;
        mines = carried | ((mines ^ carried) / lowest) >> 2;
    }
    layouts.list = (uint32_t *)(void *)list.data;
    for (int cell = 0, around[8]; cell < field->cells; cell++)
        for (int i = field_neighbours(field, cell, around); i-- > 0;)
            layouts.around[cell] |= 1u << around[i];
    return layouts;
}

static bool fits(const struct layouts *layouts, uint32_t mines, const char *shown, int cells) {
    for (int cell = 0; cell < cells; cell++) {
        bool mined = mines >> cell & 1;
        if (shows_number(shown[cell])
                ? mined || __builtin_popcount(mines & layouts->around[cell]) != shown[cell] - '0'
                : shown[cell] == SHOWN_HIT && !mined)
            return false;
    }
    return true;
}

/* Drops the layouts that do not fit, and returns the cells that are safe in all the rest. */
static uint32_t narrow_down(struct layouts *layouts, const char *shown, int cells) {
    uint32_t ever_mined = 0;
    size_t kept = 0;
    for (size_t i = 0; i < layouts->count; i++)
        if (fits(layouts, layouts->list[i], shown, cells))
            ever_mined |= layouts->list[kept++] = layouts->list[i];
    layouts->count = kept;
    return ~ever_mined;
}

static uint32_t with_floods(const struct layouts *layouts, const struct field *field,
                            uint32_t cells) {
    for (uint32_t before = 0; before != cells;) {
        before = cells;
        for (int cell = 0; cell < field->cells; cell++)
            if ((cells >> cell & 1) && field_number(field, cell) == 0)
                cells |= layouts->around[cell];
    }
    return cells;
}

/* True if another layout agrees on the view and on what was sent. */
static bool try_a_twin(const struct trial *trial, const struct layouts *layouts, struct rng *rng) {
    const struct field *field = &trial->session.common->field;
    bool mined[32];
    struct field other = *field;
    other.mined = mined;
    for (size_t i = 0, first = rng_below(rng, (uint32_t)layouts->count); i < layouts->count; i++) {
        uint32_t mines = layouts->list[(first + i) % layouts->count];
        for (int cell = 0; cell < field->cells; cell++)
            mined[cell] = mines >> cell & 1;
        if (memcmp(mined, field->mined, (size_t)field->cells) != 0 &&
            fits(layouts, mines, trial->sent, field->cells)) {
            assert_twin_is_sent_the_same(trial, &other);
            return true;
        }
    }
    return false;
}

struct coverage {
    int twins, sent, withheld;
};

static struct coverage play_small_boards(int64_t least_budget, int64_t most_budget) {
    static const int sizes[][3] = {{5, 4, 3}, {5, 4, 5},  {4, 4, 7},
                                   {6, 4, 4}, {10, 2, 5}, {7, 3, 5}};
    struct coverage coverage = {0};
    for (uint64_t seed = 0; seed < 90; seed++) {
        struct rng rng;
        struct field field;
        const int *size = sizes[seed % COUNT_OF(sizes)];
        rng_seed_number(&rng, seed);
        field_init(&field, size[0], size[1], size[2]);
        field_scatter(&field, NO_CELL, &rng);
        struct layouts layouts = every_layout(&field);
        struct trial *trial = trial_start(
            &field, least_budget + rng_below(&rng, (uint32_t)(most_budget - least_budget + 1)));
        while (trial->move_count < 16 && trial_play(trial, random_move(&field, &rng))) {
            uint32_t due =
                with_floods(&layouts, &field, narrow_down(&layouts, shown_in(trial), field.cells));
            for (int cell = 0; cell < field.cells; cell++) {
                assert_true(!trial->sent[cell] || (due >> cell & 1));
                coverage.sent += trial->sent[cell] && is_covered(trial, cell);
                coverage.withheld +=
                    (due >> cell & 1) && !trial->sent[cell] && is_covered(trial, cell);
            }
            assert_recalls_all(trial);
            coverage.twins += try_a_twin(trial, &layouts, &rng);
        }
        trial_free(trial);
        free(layouts.list);
        field_free(&field);
    }
    return coverage;
}

static void exactly_the_proved_cells_and_their_floods_are_sent(void **state) {
    (void)state;
    struct coverage coverage = play_small_boards(AMPLE, AMPLE);
    assert_int_equal(coverage.withheld, 0);
    assert_true(coverage.sent > 1000 && coverage.twins > 250);
}

static void a_short_budget_sends_less_and_nothing_else(void **state) {
    (void)state;
    struct coverage coverage = play_small_boards(10, 900);
    assert_true(coverage.withheld > 50 && coverage.sent > 500 && coverage.twins > 250);
}

/* The first covered cell that was sent, or else a lucky guess. */
static int next_click(const struct trial *trial, const struct field *field, struct rng *rng) {
    for (int cell = 0; cell < field->cells; cell++)
        if (trial->sent[cell] && is_covered(trial, cell))
            return cell;
    for (;;) {
        int cell = (int)rng_below(rng, (uint32_t)field->cells);
        if (!field->mined[cell] && is_covered(trial, cell))
            return cell;
    }
}

static void assert_sent_as_by_full_analysis(const struct trial *trial) {
    const struct field *field = &trial->session.common->field;
    json_t *view = session_view(&trial->session, 0);
    struct analysis analysis;
    struct player_board due;
    analysis_init(&analysis, view);
    player_board_init(&due, field);
    assert_true(odds_compute(&analysis.odds, &analysis.solver, &(struct budget){INT32_MAX, NULL}));
    for (int cell = 0; cell < field->cells; cell++) {
        int spot = solver_spot(&analysis.solver, cell % field->width, cell / field->width);
        if (is_covered(trial, cell) && analysis.odds.risks[spot] == 0)
            player_board_click(&due, cell);
    }
    for (int cell = 0; cell < field->cells; cell++)
        if (is_covered(trial, cell))
            assert_int_equal(trial->sent[cell],
                             shows_number(due.shown[cell]) ? due.shown[cell] : 0);
    player_board_free(&due);
    analysis_free(&analysis);
    json_decref(view);
}

static void move_by_move_it_equals_a_full_analysis_of_an_expert_board(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++) {
        struct rng rng;
        struct field field;
        rng_seed_number(&rng, seed);
        field_init(&field, 30, 16, 99);
        field_scatter(&field, NO_CELL, &rng);
        struct trial *trial = trial_start(&field, AMPLE);
        while (trial_play(trial, move_at(&field, MINES_CLICK, next_click(trial, &field, &rng))))
            assert_sent_as_by_full_analysis(trial);
        trial_free(trial);
        field_free(&field);
    }
}

/* Every cell with two odd coordinates is opened, so all their numbers are one tangle. */
static void the_largest_tangle_keeps_to_the_budget(void **state) {
    (void)state;
    struct rng rng;
    struct field field;
    rng_seed_number(&rng, 1);
    field_init(&field, 100, 100, 0);
    for (int cell = 0; cell < field.cells; cell++) {
        field.mined[cell] = !(cell % 2 && cell / 100 % 2) && rng_below(&rng, 100) < 40;
        field.mines += field.mined[cell];
    }
    struct trial *trial = trial_start(&field, AMPLE);
    for (int cell = 0; cell < field.cells; cell++)
        if (cell % 2 && cell / 100 % 2)
            session_move(&trial->session, 0, MINES_CLICK, cell % 100, cell / 100);
    trial_play(trial, move_at(&field, MINES_CLICK, 101));
    assert_true(trial->most_spent >= AMPLE && trial->messages.length > 1000);
    for (int i = 0; i < 60; i++)
        trial_play(trial, move_at(&field, MINES_CLICK, next_click(trial, &field, &rng)));
    assert_true(trial->most_spent < AMPLE + AMPLE / 4);
    assert_recalls_all(trial);
    trial_free(trial);
    field_free(&field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exactly_the_proved_cells_and_their_floods_are_sent),
        cmocka_unit_test(a_short_budget_sends_less_and_nothing_else),
        cmocka_unit_test(move_by_move_it_equals_a_full_analysis_of_an_expert_board),
        cmocka_unit_test(the_largest_tangle_keeps_to_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
