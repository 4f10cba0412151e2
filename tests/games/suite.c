/* What must hold of every registered game, on seeded random play of each of its examples. */
#include "base/json_write.h"
#include "games/suite_dice.h"
#include "games/suite_golden.h"
#include "games/suite_table.h"
#include "match/playback.h"
#include "match/replay.h"
#include "support/check.h"
#include "support/restore.h"
#include "support/test_games.h"

#include <sodium.h>

enum { SEEDS = 4, MAX_ACTIONS = 20000, MAX_BOT_ROUNDS = 100000 };

static void for_each_example(void (*check)(struct table *table, uint64_t seed), uint64_t seeds) {
    const struct game *game;
    for (size_t i = 0; (game = registry_game_at(test_games(), i)); i++) {
        for (const struct game_example *example = fixtures_find(game)->examples; example->options;
             example++) {
            for (uint64_t seed = 1; seed <= seeds; seed++) {
                struct table table;
                table_open(&table, game, example, seed);
                check(&table, seed);
                table_close(&table);
            }
        }
    }
}

static void play_to_the_end(struct table *table) {
    for (int i = 0; i < MAX_ACTIONS && !table->match->wait.over; i++)
        table_act_at_random(table);
    assert_true(table->match->wait.over);
}

/* The first two seats, a spectator and a replay. */
static json_t *views_of(const struct table *table, const struct match *match) {
    return json_pack("[oooo]", fixtures_view(match, 0), fixtures_view(match, table->seats > 1),
                     fixtures_view(match, VIEWER_SPECTATOR), fixtures_view(match, VIEWER_REPLAY));
}

static void assert_journal_restores(const struct table *table) {
    struct match *restored =
        playback_restore(test_games(), table->journal.data, table->journal.length, NULL);
    assert_non_null(restored);
    struct match_step step = {0};
    while (match_wake_is_due(restored, table->match->reached)) {
        match_wake(restored, &step);
        assert_int_equal(step.rows.length, 0);
    }
    json_t *live = views_of(table, table->match), *again = views_of(table, restored);
    assert_true(json_equal(live, again));
    assert_memory_equal(&restored->rng, &table->match->rng, sizeof restored->rng);
    json_decref(live);
    json_decref(again);
    match_step_free(&step);
    match_destroy(restored);
}

static void check_replay(struct table *table, uint64_t seed) {
    for (uint64_t i = 0; i < 5 * seed; i++)
        table_act_at_random(table);
    assert_journal_restores(table);
    play_to_the_end(table);
    assert_journal_restores(table);

    struct buffer text = {0};
    struct budget budget = {.units_left = 1000 * BUDGET_UNITS_A_MS};
    struct refusal why;
    json_write_object(&text, NULL);
    assert_true(replay_write(test_games(), table->journal.data, table->journal.length,
                             VIEWER_REPLAY, &budget, &text, &why));
    json_end_object(&text);
    json_t *replay = json_loadb(text.data, text.length, JSON_REJECT_DUPLICATES, NULL), *frame;
    json_t *view = json_object_get(replay, "state");
    size_t index;
    json_array_foreach(json_object_get(replay, "frames"), index, frame)
        fixtures_fold(table->game, view, frame);
    json_t *last = fixtures_view(table->match, VIEWER_REPLAY);
    fixtures_assert_same_view(view, last, "a replay's frames do not lead to the end");
    json_decref(last);
    json_decref(replay);
    buffer_free(&text);
}

static void a_replay_equals_live_play(void **state) {
    (void)state;
    for_each_example(check_replay, SEEDS);
}

struct before_input {
    json_t *views;
    struct rng rng;
    struct game_wait wait;
};

static void remember_state(struct table *table) {
    struct before_input *before = table->context;
    json_decref(before->views);
    *before =
        (struct before_input){views_of(table, table->match), table->match->rng, table->match->wait};
}

static void assert_unchanged(struct table *table) {
    const struct before_input *before = table->context;
    json_t *views = views_of(table, table->match);
    struct game_wait wait = table->game->waiting(table->match->state);
    assert_true(json_equal(views, before->views));
    assert_memory_equal(&before->rng, &table->match->rng, sizeof before->rng);
    assert_true(wait.wake_at == before->wait.wake_at && wait.to_move == before->wait.to_move);
    assert_int_equal(table->step.events.count, 0);
    assert_int_equal(table->step.rows.length, 0);
    json_decref(views);
}

static void check_refusals(struct table *table, uint64_t seed) {
    (void)seed;
    struct before_input before = {0};
    table->context = &before;
    table->after_step = remember_state;
    table->after_refusal = assert_unchanged;
    remember_state(table);
    play_to_the_end(table);
    /* Whatever a refusal changed out of sight, the journal would lack. */
    assert_journal_restores(table);
    json_decref(before.views);
}

static void a_refusal_changes_nothing(void **state) {
    (void)state;
    for_each_example(check_refusals, 2);
}

static void fold_and_compare(struct table *table) {
    json_t **views = table->context;
    const struct game_events *events = &table->step.events;
    for (int viewer = 0; viewer < VIEWER_COUNT; viewer++) {
        if (!views[viewer])
            continue;
        int received = 0;
        for (int i = 0; i < events->count; i++) {
            if (!(events->list[i].to & AUDIENCE_OF(viewer)))
                continue;
            struct buffer text = {0};
            json_write_object(&text, NULL);
            game_events_write(events, i, &text);
            json_end_object(&text);
            json_t *diff = json_loadb(text.data, text.length, JSON_REJECT_DUPLICATES, NULL);
            assert_non_null(diff);
            fixtures_fold(table->game, views[viewer], diff);
            json_decref(diff);
            buffer_free(&text);
            received++;
        }
        assert_in_range(received, 0, 1);
        json_t *view = fixtures_view(table->match, viewer);
        fixtures_assert_same_view(views[viewer], view,
                                  "a view plus its diffs is not the later view");
        json_decref(view);
    }
}

static void check_diffs(struct table *table, uint64_t seed) {
    (void)seed;
    json_t *views[VIEWER_COUNT] = {0};
    for (int viewer = 0; viewer < VIEWER_COUNT; viewer++)
        if (viewer < table->seats || viewer >= VIEWER_SPECTATOR)
            views[viewer] = fixtures_view(table->match, viewer);
    table->context = views;
    table->after_step = fold_and_compare;
    play_to_the_end(table);
    for (int viewer = 0; viewer < VIEWER_COUNT; viewer++)
        json_decref(views[viewer]);
}

static void a_view_plus_later_events_equals_the_later_view(void **state) {
    (void)state;
    for_each_example(check_diffs, SEEDS);
}

static void assert_secrets_hidden(struct table *table, int viewer) {
    struct match *twin =
        playback_restore(test_games(), table->journal.data, table->journal.length, NULL);
    json_t *view = fixtures_view(twin, viewer);
    rng_split(&table->rng, &twin->rng);
    if (fixtures_find(table->game)->change_secrets)
        fixtures_find(table->game)->change_secrets(twin->state, viewer, &table->rng);
    json_t *changed = fixtures_view(twin, viewer);
    assert_true(json_equal(view, changed));
    json_decref(view);
    json_decref(changed);
    match_destroy(twin);
}

static void check_secrets(struct table *table, uint64_t seed) {
    (void)seed;
    for (int round = 0; round < 6 && !table->match->wait.over; round++) {
        assert_secrets_hidden(table, round % table->seats);
        assert_secrets_hidden(table, VIEWER_SPECTATOR);
        for (int i = 0; i < 1 + 2 * round; i++)
            table_act_at_random(table);
    }
}

static void states_that_differ_only_in_secrets_look_alike(void **state) {
    (void)state;
    for_each_example(check_secrets, SEEDS);
}

static void compare_progress(struct table *table) {
    struct game_progress given = game_read_progress(table->game, table->match->state);
    struct game_progress seen = {.done = PROGRESS_NONE};
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        seen.seat[seat] = (struct seat_progress){.bar = PROGRESS_NONE, .score = PROGRESS_NONE};
    json_t *view = fixtures_view(table->match, VIEWER_SPECTATOR);
    if (fixtures_find(table->game)->read_progress)
        fixtures_find(table->game)->read_progress(view, table->seats, &seen);
    json_decref(view);
    assert_int_equal(given.done, seen.done);
    for (int seat = 0; seat < table->seats; seat++) {
        assert_int_equal(given.seat[seat].bar, seen.seat[seat].bar);
        assert_int_equal(given.seat[seat].score, seen.seat[seat].score);
        assert_int_equal(given.seat[seat].out, seen.seat[seat].out);
    }
}

static void check_progress(struct table *table, uint64_t seed) {
    (void)seed;
    table->after_step = compare_progress;
    compare_progress(table);
    play_to_the_end(table);
}

static void progress_follows_from_what_a_spectator_sees(void **state) {
    (void)state;
    for_each_example(check_progress, 2);
}

static void assert_result_is_whole(const struct table *table) {
    struct game_result result = {0};
    table->game->result(table->match->state, &result);
    for (int seat = 0; seat < table->seats; seat++) {
        int ahead = 0;
        for (int other = 0; other < table->seats; other++)
            ahead += result.seat[other].rank < result.seat[seat].rank;
        assert_true(result.seat[seat].played);
        assert_int_equal(result.seat[seat].rank, ahead + 1);
        json_decref(result.seat[seat].details);
    }
    json_decref(result.summary);
}

static void ask_bot(struct table *table, int seat, enum bot_level level) {
    struct buffer text = {0};
    struct budget budget = {.units_left = 100 * BUDGET_UNITS_A_MS};
    match_write_bot_view(table->match, seat, table->now, &text);
    json_t *view = game_read_view(table->game, &text, &budget);
    struct bot_move choice = {0};
    if (table->game->bot(table->game, view, seat, level, &table->rng, &budget, &choice))
        assert_true(table_move(table, seat, &choice.move));
    assert_string_equal(choice.fault, "");
    buffer_free(&text);
    json_decref(view);
}

static void check_bots(struct table *table, uint64_t seed) {
    const struct match *match = table->match;
    if (!match->terms.bots && !match->terms.bots_cover)
        return;
    for (int round = 0; round < MAX_BOT_ROUNDS && !match->wait.over; round++) {
        for (int seat = 0; seat < table->seats && !match->wait.over; seat++)
            if (match->wait.to_move & AUDIENCE_OF(seat))
                ask_bot(table, seat, (enum bot_level)((seed + (uint64_t)seat + 2) % 3));
        table_wait(table, 50);
    }
    assert_true(match->wait.over);
    assert_result_is_whole(table);
    assert_journal_restores(table);
}

static void bots_play_legally_and_matches_end(void **state) {
    (void)state;
    for_each_example(check_bots, 1);
}

static void check_options(struct table *table, uint64_t seed) {
    (void)seed;
    struct game_terms terms = {0};
    struct refusal why;
    json_t *again = table->game->check_options(table->game, table->match->options, &terms, &why);
    assert_true(json_equal(again, table->match->options));
    assert_true(!terms.records || registry_find_board(test_games(), terms.records));
    assert_true(!terms.ratings || registry_find_board(test_games(), terms.ratings));
    json_object_set_new(again, "colour", json_true());
    assert_null(table->game->check_options(table->game, again, &(struct game_terms){0}, &why));
    assert_string_equal(why.field, "colour");
    json_decref(again);
}

static void options_are_canonical_and_checked(void **state) {
    (void)state;
    for_each_example(check_options, 1);
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_are_canonical_and_checked),
        cmocka_unit_test(a_replay_equals_live_play),
        cmocka_unit_test(a_refusal_changes_nothing),
        cmocka_unit_test(a_view_plus_later_events_equals_the_later_view),
        cmocka_unit_test(states_that_differ_only_in_secrets_look_alike),
        cmocka_unit_test(dice_stay_under_their_cups),
        cmocka_unit_test(progress_follows_from_what_a_spectator_sees),
        cmocka_unit_test(bots_play_legally_and_matches_end),
        cmocka_unit_test(golden_journals_replay_to_the_same_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
