/* Nothing is deleted on the word of a clock that has just jumped, and all is in the end. */
#include "store/checks.h"
#include "store/veteran.h"

#define HOUR_MS INT64_C(3600000)
#define MINUTE_MS INT64_C(60000)
#define YEAR_MS (365 * DAY_MS)

/* One of each thing that expires. */
static void populate(struct rig *rig, const char *guest, int64_t at) {
    rig_send(rig, "add_guest",
             "{'player':{'id':'%s','name':'%s'},'token_hash':'%s','at':%" PRId64 "}", guest, guest,
             guest, at);
    finish_solo(rig, guest, guest, 50, at, "'unranked':'hint'");
    rig_send(rig, "save_room", "{'code':'%s','state':'s','resting':true,'at':%" PRId64 "}", guest,
             at);
}

static int64_t count_rows(struct rig *rig) {
    rig_commit(rig);
    return rig_number(rig,
                      "SELECT count(*) FROM (SELECT 1 FROM players UNION ALL SELECT 1 FROM tokens"
                      " UNION ALL SELECT 1 FROM matches UNION ALL SELECT 1 FROM replays"
                      " UNION ALL SELECT 1 FROM rooms UNION ALL SELECT 1 FROM entries"
                      " UNION ALL SELECT 1 FROM daily_deals)");
}

static int64_t begin(struct rig *rig) {
    prune_at(rig, DAY(0), 0);
    populate(rig, "mina", DAY(0));
    finish_solo(rig, "record", "mina", 50, DAY(0), RANKED);
    veteran_add_dailies(rig, "mina", "minesweeper-daily", 1, DAY(0));
    return count_rows(rig);
}

/* One run of the server. */
static void run(struct rig *rig, int64_t from, int hours) {
    for (int hour = 0; hour <= hours; hour++)
        prune_at(rig, from + hour * HOUR_MS, hour ? HOUR_MS : 0);
}

static const json_t *find_token(struct rig *rig, const char *hash, int64_t at) {
    rig_commit(rig);
    return rig_query(rig, "find_token", "{'token_hash':'%s','at':%" PRId64 "}", hash, at);
}

static void test_a_jump_ahead_and_back_deletes_nothing(void **state) {
    struct rig *rig = *state;
    add_account(rig, "joon");
    int64_t rows = begin(rig);
    run(rig, DAY(0) + YEAR_MS, 5);
    assert_accepted(find_token(rig, "mina", DAY(0) + YEAR_MS));
    assert_refused(find_token(rig, "joon", DAY(0) + YEAR_MS), "bad_token");
    run(rig, DAY(0) + 5 * HOUR_MS, 1);
    prune_at(rig, DAY(0) + YEAR_MS, MINUTE_MS);
    prune_at(rig, DAY(0) + 7 * HOUR_MS, MINUTE_MS);
    assert_int_equal(count_rows(rig), rows);
    assert_accepted(find_token(rig, "joon", DAY(0) + 7 * HOUR_MS));
}

static void test_a_strike_and_an_unban_under_a_wrong_clock_keep_this_weeks_list(void **state) {
    struct rig *rig = *state;
    begin(rig);
    finish_solo(rig, "swift", "mina", 1, DAY(0), RANKED);
    rig_send(rig, "strike_result", "{'match':'swift','at':%" PRId64 "}", DAY(365));
    assert_text_at(read_board(rig, BOARD, DAY(0), "'period':'week'"), "rows.0.match", "record");
    rig_send(rig, "set_banned", "{'player':'mina','banned':true,'at':%" PRId64 "}", DAY(365));
    rig_send(rig, "set_banned", "{'player':'mina','banned':false,'at':%" PRId64 "}", DAY(365));
    assert_text_at(read_board(rig, BOARD, DAY(0), "'period':'week'"), "rows.0.match", "record");
}

static void test_a_server_that_was_off_for_a_year_prunes_after_a_day(void **state) {
    struct rig *rig = *state;
    begin(rig);
    run(rig, DAY(365), 23);
    assert_accepted(find_token(rig, "mina", DAY(366)));
    prune_at(rig, DAY(366), HOUR_MS);
    assert_int_equal(count_rows(rig), 0);
}

static void test_a_server_that_runs_an_evening_a_month_prunes_too(void **state) {
    struct rig *rig = *state;
    begin(rig);
    for (int month = 1; month <= 12; month++) {
        rig_reopen(rig);
        run(rig, DAY(month * INT64_C(30)), 4);
    }
    assert_int_equal(count_rows(rig), 0);
}

static void test_one_nodes_clock_deletes_nothing_for_the_others(void **state) {
    struct rig *rig = *state;
    begin(rig);
    run_until(rig, DAY(2));
    int64_t rows = count_rows(rig);
    for (int hour = 1; hour <= 48; hour++) {
        prune_at(rig, DAY(2) + hour * HOUR_MS + YEAR_MS, HOUR_MS);
        prune_at(rig, DAY(2) + hour * HOUR_MS, HOUR_MS);
    }
    assert_int_equal(count_rows(rig), rows);
}

static void test_three_nodes_do_not_shorten_the_day(void **state) {
    struct rig *rig = *state;
    begin(rig);
    for (int third = 0; third < 3 * 23; third++)
        prune_at(rig, DAY(365) + third * HOUR_MS / 3, HOUR_MS);
    assert_accepted(find_token(rig, "mina", DAY(366)));
}

static void test_what_was_stamped_in_the_future_expires_in_time(void **state) {
    struct rig *rig = *state;
    prune_at(rig, DAY(0), 0);
    prune_at(rig, DAY(365), 0);
    populate(rig, "mina", DAY(365));
    run(rig, DAY(0), 24);
    run_until(rig, DAY(6));
    assert_int_equal(count_rows(rig), 5);
    run_until(rig, DAY(RIG_KEEP_GUEST_DAYS + 2));
    assert_int_equal(count_rows(rig), 0);
}

static void test_a_daily_of_the_future_hides_no_streak(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    veteran_add_dailies(rig, "mina", "minesweeper-daily", 3, DAY(0));
    rig_script(rig,
               "INSERT INTO daily_attempts SELECT player, board, max(day) + 365, 'm', 0, 0, NULL"
               " FROM daily_attempts");
    assert_int_at(rig_query(rig, "player_profile", "{'player':'mina','at':%" PRId64 "}", DAY(0)),
                  "daily.0.streak", 3);
}

static void test_days_under_a_clock_of_1970_age_nothing(void **state) {
    struct rig *rig = *state;
    begin(rig);
    run(rig, HOUR_MS, 50);
    run(rig, DAY(3), 50);
    assert_accepted(find_token(rig, "mina", DAY(6)));
    assert_accepted(rig_write(rig, "load_room", "{'code':'mina'}"));
    assert_accepted(read_match(rig, "mina", DAY(6)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_a_jump_ahead_and_back_deletes_nothing),
        RIG_TEST(test_a_strike_and_an_unban_under_a_wrong_clock_keep_this_weeks_list),
        RIG_TEST(test_a_server_that_was_off_for_a_year_prunes_after_a_day),
        RIG_TEST(test_a_server_that_runs_an_evening_a_month_prunes_too),
        RIG_TEST(test_one_nodes_clock_deletes_nothing_for_the_others),
        RIG_TEST(test_three_nodes_do_not_shorten_the_day),
        RIG_TEST(test_what_was_stamped_in_the_future_expires_in_time),
        RIG_TEST(test_a_daily_of_the_future_hides_no_streak),
        RIG_TEST(test_days_under_a_clock_of_1970_age_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
