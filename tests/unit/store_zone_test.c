/* The store's days, through changes of time zone. */
#include "base/alloc.h"
#include "base/rng.h"
#include "store/checks.h"

#define DAILY "minesweeper-daily"
#define HOUR_MS INT64_C(3600000)
/* That hour, in UTC, of DAY(days). */
#define HOUR(days, hour) (DAY(days) + ((hour)-12) * HOUR_MS)

/* The process stays in UTC, as a node with another setting would. */
static void move_to(struct rig *rig, const char *zone, int64_t at) {
    calendar_use_zone(zone);
    json_t *midnights = calendar_midnights();
    calendar_use_zone("UTC");
    char *text = json_dumps(midnights, 0);
    rig_send(rig, "barrier", "{'zone':{'name':'%s','midnights':%s,'at':%" PRId64 "}}", zone, text,
             at);
    free(text);
    json_decref(midnights);
}

static const json_t *status(struct rig *rig, const char *player, int64_t at) {
    rig_commit(rig);
    return rig_query(rig, "daily_status", "{'board':'" DAILY "','player':'%s','at':%" PRId64 "}",
                     player, at);
}

static const json_t *claim(struct rig *rig, const char *player, int64_t at) {
    return rig_write(rig, "claim_daily",
                     "{'board':'" DAILY "','date':'2000-01-01','player':'%s',"
                     "'deal':{'date':'2000-01-01'},'at':%" PRId64 "}",
                     player, at);
}

/* The match is named by its player and date. */
static const char *clear_daily(struct rig *rig, const char *player, int64_t at, char match[32]) {
    char fields[160];
    const json_t *claimed = claim(rig, player, at);
    assert_accepted(claimed);
    const char *date = text_at(claimed, "deal.date");
    snprintf(match, 32, "%s %s", player, date);
    snprintf(fields, sizeof fields, "'variant':'" DAILY "','board':'" DAILY "','date':'%s'", date);
    finish_solo(rig, match, player, 50, at, fields);
    return date;
}

static bool is_sealed(struct rig *rig, const char *match, int64_t at) {
    return json_bool_at(read_match(rig, match, at), "sealed");
}

static void test_a_new_store_takes_the_zone_whole(void **state) {
    struct rig *rig = *state;
    move_to(rig, "America/New_York", HOUR(0, 2));
    assert_text_at(status(rig, "", HOUR(0, 2)), "date", "2026-03-03");
    assert_int_at(status(rig, "", HOUR(4, 4)), "ends_at", HOUR(4, 5));
    assert_int_at(status(rig, "", HOUR(4, 5)), "ends_at", HOUR(5, 4));
    const json_t *week = read_board(rig, BOARD, DAY(0), "'period':'week'");
    assert_int_at(week, "starts_at", HOUR(-2, 5));
    assert_int_at(week, "ends_at", HOUR(5, 4));
}

static void test_going_west_lengthens_the_day_and_its_seal(void **state) {
    struct rig *rig = *state;
    char match[32];
    add_account(rig, "mina");
    add_account(rig, "joon");
    clear_daily(rig, "mina", HOUR(-1, 12), match);
    clear_daily(rig, "mina", HOUR(0, 1), match);
    finish_solo(rig, "record", "mina", 50, HOUR(0, 1), RANKED);
    move_to(rig, "America/Los_Angeles", HOUR(0, 2));
    assert_refused(claim(rig, "mina", HOUR(1, 8) - 1), "already_played");
    assert_true(is_sealed(rig, match, HOUR(1, 8) - 1));
    assert_false(is_sealed(rig, match, HOUR(1, 8)));
    assert_string_equal(clear_daily(rig, "joon", HOUR(0, 3), match), "2026-03-04");
    assert_true(is_sealed(rig, match, HOUR(1, 8) - 1));
    run_until(rig, HOUR(1, 7));
    assert_size_at(read_board(rig, BOARD, HOUR(1, 7), "'period':'day'"), "rows", 1);
}

static void test_going_east_past_midnight_lets_the_day_run_out(void **state) {
    struct rig *rig = *state;
    char match[32];
    add_account(rig, "mina");
    clear_daily(rig, "mina", HOUR(0, 16), match);
    move_to(rig, "Asia/Seoul", HOUR(0, 17));
    assert_refused(claim(rig, "mina", HOUR(0, 17)), "already_played");
    assert_int_at(status(rig, "mina", HOUR(0, 17)), "ends_at", HOUR(1, 0));
    assert_int_at(status(rig, "mina", HOUR(1, 0)), "ends_at", HOUR(1, 15));
    assert_string_equal(clear_daily(rig, "mina", HOUR(1, 16), match), "2026-03-06");
    assert_int_at(status(rig, "mina", HOUR(1, 16)), "streak", 2);
    assert_int_at(status(rig, "mina", HOUR(3, 16)), "streak", 0);
    assert_int_at(status(rig, "mina", HOUR(3, 16)), "best_streak", 2);
}

static void test_a_day_that_nobody_has_played_gives_way_at_once(void **state) {
    struct rig *rig = *state;
    char match[32];
    add_account(rig, "mina");
    clear_daily(rig, "mina", HOUR(-1, 20), match);
    move_to(rig, "Asia/Seoul", HOUR(0, 17));
    assert_text_at(status(rig, "mina", HOUR(0, 17)), "date", "2026-03-05");
    assert_int_at(status(rig, "mina", HOUR(0, 17)), "streak", 1);
    move_to(rig, "UTC", HOUR(0, 18));
    assert_text_at(status(rig, "mina", HOUR(0, 18)), "date", "2026-03-04");
}

static void test_a_skipped_date_breaks_no_streak(void **state) {
    struct rig *rig = *state;
    char match[32];
    add_account(rig, "mina");
    move_to(rig, "Pacific/Pago_Pago", HOUR(0, 0));
    assert_string_equal(clear_daily(rig, "mina", HOUR(1, 9), match), "2026-03-04");
    move_to(rig, "Pacific/Kiritimati", HOUR(1, 9) + 1);
    assert_string_equal(clear_daily(rig, "mina", HOUR(1, 10), match), "2026-03-06");
    assert_int_at(status(rig, "mina", HOUR(1, 10)), "streak", 2);
}

static void test_a_start_in_the_same_zone_changes_nothing_under_any_clock(void **state) {
    struct rig *rig = *state;
    char match[32];
    add_account(rig, "mina");
    clear_daily(rig, "mina", HOUR(0, 1), match);
    move_to(rig, "Asia/Seoul", HOUR(0, 2));
    move_to(rig, "Asia/Seoul", HOUR_MS);
    assert_int_at(status(rig, "mina", HOUR(-1, 2)), "ends_at", HOUR(0, 0));
    assert_int_at(status(rig, "mina", HOUR(0, 2)), "ends_at", HOUR(0, 15));
}

/* Mina plays every date, at a random hour of it as it was announced, unless it ends before that. */
static void test_any_changes_at_any_hours_keep_attempts_seals_and_streaks(void **state) {
    static const char *const zones[] = {
        "UTC",        "Asia/Seoul",     "America/Los_Angeles", "Pacific/Kiritimati",
        "Etc/GMT+12", "Asia/Kathmandu", "Europe/London",       "America/Santiago"};
    struct rig *rig = *state;
    struct rng rng;
    rng_seed_number(&rng, 16);
    add_account(rig, "mina");
    char match[32] = "", played[DATE_SIZE] = "", today[DATE_SIZE] = "";
    int64_t wins = 0, plays_at = 0;
    for (int64_t at = DAY(0); at < DAY(60); at += HOUR_MS * (1 + rng_below(&rng, 5))) {
        const json_t *before = status(rig, "mina", at);
        if (strcmp(text_at(before, "date"), today) != 0)
            plays_at = at + rng_below(&rng, (uint32_t)(int_at(before, "ends_at") - at));
        snprintf(today, sizeof today, "%s", text_at(before, "date"));
        if (wins && rng_below(&rng, 4) == 0)
            move_to(rig, zones[rng_below(&rng, COUNT_OF(zones))], at);
        const json_t *now = status(rig, "mina", at);
        bool has_played = strcmp(text_at(now, "date"), played) == 0;
        assert_true(strcmp(text_at(now, "date"), played) >= 0);
        assert_int_equal(has_played, !is_null_at(before, "attempt"));
        assert_int_at(now, "streak", wins);
        if (wins)
            assert_int_equal(is_sealed(rig, match, at), has_played);
        if (has_played) {
            assert_refused(claim(rig, "mina", at), "already_played");
        } else if (plays_at < int_at(now, "ends_at") && plays_at < at + 5 * HOUR_MS) {
            snprintf(played, sizeof played, "%s", clear_daily(rig, "mina", at, match));
            wins++;
        }
    }
    assert_in_range(wins, 40, 61);
}

static void test_a_week_keeps_its_bounds_for_later_strikes_and_unbans(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    finish_solo(rig, "utc sunday", "mina", 30, HOUR(-3, 20), RANKED);
    move_to(rig, "Asia/Seoul", DAY(0));
    finish_solo(rig, "swift", "mina", 1, DAY(1), RANKED);
    finish_solo(rig, "sunday", "mina", 40, HOUR(4, 15) - 1, RANKED);
    finish_solo(rig, "monday", "mina", 20, HOUR(4, 15), RANKED);
    rig_send(rig, "strike_result", "{'match':'swift','at':%" PRId64 "}", DAY(6));
    for (int round = 0; round < 2; round++) {
        assert_text_at(read_board(rig, BOARD, DAY(-3), "'period':'week'"), "rows.0.match",
                       "utc sunday");
        assert_text_at(read_board(rig, BOARD, DAY(0), "'period':'week'"), "rows.0.match", "sunday");
        assert_text_at(read_board(rig, BOARD, DAY(6), "'period':'week'"), "rows.0.match", "monday");
        rig_send(rig, "set_banned", "{'player':'mina','banned':true,'at':%" PRId64 "}", DAY(6));
        move_to(rig, "America/Los_Angeles", DAY(6));
        rig_send(rig, "set_banned", "{'player':'mina','banned':false,'at':%" PRId64 "}", DAY(6));
    }
}

static void test_a_pairs_rated_matches_count_by_the_zones_day(void **state) {
    struct rig *rig = *state;
    move_to(rig, "Asia/Seoul", DAY(0));
    add_account(rig, "mina");
    add_account(rig, "joon");
    for (int i = 0; i < 7; i++)
        rig_send(rig, "finish_match",
                 "{'match':'m%d','game':'auction','options':{},'started_at':0,'ended_at':%" PRId64
                 ",'ratings':'auction','results':[{'seat':0,'player':{'id':'mina'},'rank':1},"
                 "{'seat':1,'player':{'id':'joon'},'rank':2}]}",
                 i, HOUR(0, 15) - 6 + i);
    assert_text_at(read_match(rig, "m5", DAY(1)), "results.0.standing.why_unrated", "met_often");
    assert_text_at(read_match(rig, "m6", DAY(1)), "results.0.standing.status", "ranked");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_a_new_store_takes_the_zone_whole),
        RIG_TEST(test_going_west_lengthens_the_day_and_its_seal),
        RIG_TEST(test_going_east_past_midnight_lets_the_day_run_out),
        RIG_TEST(test_a_day_that_nobody_has_played_gives_way_at_once),
        RIG_TEST(test_a_skipped_date_breaks_no_streak),
        RIG_TEST(test_a_start_in_the_same_zone_changes_nothing_under_any_clock),
        RIG_TEST(test_any_changes_at_any_hours_keep_attempts_seals_and_streaks),
        RIG_TEST(test_a_week_keeps_its_bounds_for_later_strikes_and_unbans),
        RIG_TEST(test_a_pairs_rated_matches_count_by_the_zones_day),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
