/* What the largest boards cost to play back, in units of a budget and in bytes. */
#include "base/json_read.h"
#include "base/json_write.h"
#include "match/playback.h"
#include "match/replay.h"
#include "minesweeper/session.h"
#include "support/restore.h"
#include "support/test_games.h"

static const int64_t AMPLE_UNITS = 3000 * BUDGET_UNITS_A_MS;

static void begin_journal(struct buffer *journal, const char *options, int seats) {
    json_t *parsed = quoted_json(options);
    journal_write_setup(&(struct match_setup){&minesweeper_game, 1, seats, .options = parsed},
                        journal);
    json_decref(parsed);
}

/* The click opens all but the last row. The layout is a list, as the first release stored it. */
static struct buffer journal_of_pauses(int pauses) {
    struct buffer journal = {0};
    begin_journal(&journal, "{'width':100,'height':100,'layout':[[0,98],[1,98],[1,99]]}", 1);
    buffer_append_text(&journal, "[0,0,\"click\",50,50]\n");
    for (int at = 1; at <= pauses; at++)
        buffer_printf(&journal, "[%d,0,\"pause\"]\n[%d,0,\"resume\"]\n", at, at);
    return journal;
}

static int64_t units_to_restore(const struct buffer *journal) {
    struct budget budget = {.units_left = AMPLE_UNITS};
    struct match *match =
        playback_restore_within(test_games(), journal->data, journal->length, &budget);
    assert_non_null(match);
    match_destroy(match);
    return AMPLE_UNITS - budget.units_left;
}

static void a_restore_writes_no_cells(void **unused) {
    (void)unused;
    struct buffer journal = journal_of_pauses(3000);
    int64_t units = units_to_restore(&journal);
    assert_in_range(units, 1, 15 * BUDGET_UNITS_A_MS);
    struct budget too_little = {.units_left = units / 2};
    assert_null(playback_restore_within(test_games(), journal.data, journal.length, &too_little));
    buffer_free(&journal);
}

static void a_replay_is_charged_for_its_bytes(void **unused) {
    (void)unused;
    struct buffer journal = journal_of_pauses(100), out = {0};
    struct budget budget = {.units_left = AMPLE_UNITS};
    struct refusal why;
    json_write_object(&out, NULL);
    assert_true(replay_write(test_games(), journal.data, journal.length, 0, &budget, &out, &why));
    assert_true(out.length > 2000000);
    assert_true(AMPLE_UNITS - budget.units_left > (int64_t)out.length / 10);
    buffer_free(&out);
    buffer_free(&journal);
}

static void a_replay_that_is_too_long_holds_no_more_than_the_limit(void **unused) {
    (void)unused;
    struct buffer journal = journal_of_pauses(3000), out = {0};
    struct budget budget = {.units_left = AMPLE_UNITS};
    struct refusal why;
    json_write_object(&out, NULL);
    assert_false(replay_write(test_games(), journal.data, journal.length, VIEWER_REPLAY, &budget,
                              &out, &why));
    assert_string_equal(why.code, "replay_too_long");
    assert_in_range(out.capacity, 1, 16 << 20);
    buffer_free(&out);
    buffer_free(&journal);
}

static void a_review_plays_the_journal_once(void **unused) {
    (void)unused;
    struct buffer journal = journal_of_pauses(3000);
    struct budget budget = {.units_left = units_to_restore(&journal) * 3 / 2};
    struct refusal why;
    assert_fields(replay_review(test_games(), journal.data, journal.length, -1, &budget, &why),
                  "{'step':6000,'steps':6001}");
    buffer_free(&journal);
}

static void only_a_seat_that_was_taken_has_a_replay(void **unused) {
    (void)unused;
    struct buffer journal = {0};
    begin_journal(&journal, "{'mode':'coop','width':3,'height':1,'layout':[[0,0]]}", 1);
    buffer_append_text(&journal, "[1,12,\"@join\"]\n[2,12,\"click\",2,0]\n");
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        struct buffer out = {0};
        struct budget budget = {.units_left = AMPLE_UNITS};
        struct refusal why;
        json_write_object(&out, NULL);
        bool written =
            replay_write(test_games(), journal.data, journal.length, seat, &budget, &out, &why);
        assert_string_equal(written ? "ok" : why.code,
                            seat == 0 || seat == 12 ? "ok" : "bad_field");
        buffer_free(&out);
    }
    buffer_free(&journal);
}

static void a_race_writes_only_for_those_who_hear(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'mode':'race','width':100,'height':100,'mines':700}", 32, 1);
    session.events.unheard = AUDIENCE_ALL & ~AUDIENCE_OF(31);
    session_wait(&session, 3000);
    assert_int_equal(session.events.count, 1);
    assert_int_equal(session.events.list[0].to, AUDIENCE_OF(31));
    const struct player_board *boards = session.common->boards;
    assert_true(boards[31].opened > 0);
    assert_memory_equal(boards[0].shown, boards[31].shown, FIELD_MAX_CELLS);
    session_free(&session);
}

static void a_bot_is_charged_for_its_board_and_little_more(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'mode':'race','width':100,'height':100,'mines':2000}", 2, 1);
    session_wait(&session, 3000);
    struct buffer text = {0};
    json_write_object(&text, NULL);
    minesweeper_game.view(session.state, 1, session.now, &text);
    json_end_object(&text);

    struct budget budget = {.units_left = AMPLE_UNITS};
    json_t *view = game_read_view(&minesweeper_game, &text, &budget);
    struct bot_move choice;
    assert_true(
        minesweeper_game.bot(&minesweeper_game, view, 1, BOT_HARD, &session.rng, &budget, &choice));
    assert_in_range(AMPLE_UNITS - budget.units_left, FIELD_MAX_CELLS / 2, BUDGET_UNITS_A_MS / 5);

    json_t *whole = session_view(&session, 1), *value;
    const char *key;
    json_object_foreach(view, key, value)
        assert_true(json_equal(value, json_object_get(whole, key)));
    assert_string_equal(json_text_at(view, "status"), "playing");
    json_decref(whole);
    json_decref(view);
    buffer_free(&text);
    session_free(&session);
}

static void a_flag_from_before_the_deal_counts_towards_a_win(void **unused) {
    (void)unused;
    struct buffer journal = {0};
    begin_journal(&journal, "{'width':8,'height':1,'mines':1,'flags_win':true}", 1);
    buffer_append_text(&journal, "[0,0,\"flag\",3,0,null]\n[0,0,\"flag\",7,0,null]\n"
                                 "[0,-1,\"@deal\",{\"mines\":\"80\",\"start\":0}]\n"
                                 "[0,0,\"click\",2,0]\n[0,0,\"flag\",7,0,null]\n");
    struct match *match = playback_restore(test_games(), journal.data, journal.length, NULL);
    assert_true(match->wait.over);
    match_destroy(match);
    buffer_free(&journal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restore_writes_no_cells),
        cmocka_unit_test(a_replay_is_charged_for_its_bytes),
        cmocka_unit_test(a_replay_that_is_too_long_holds_no_more_than_the_limit),
        cmocka_unit_test(a_review_plays_the_journal_once),
        cmocka_unit_test(only_a_seat_that_was_taken_has_a_replay),
        cmocka_unit_test(a_race_writes_only_for_those_who_hear),
        cmocka_unit_test(a_bot_is_charged_for_its_board_and_little_more),
        cmocka_unit_test(a_flag_from_before_the_deal_counts_towards_a_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
