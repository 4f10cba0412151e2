/* Past weeks and months, and what later acts do to them. */
#include "store/checks.h"

#define AT ",'at':%" PRId64 "}"
#define LATER DAY(400)

static const json_t *read_past(struct rig *rig, const char *board, const char *period,
                               const char *date) {
    char fields[80];
    snprintf(fields, sizeof fields, "'period':'%s','date':'%s'", period, date);
    return read_board(rig, board, LATER, fields);
}

static const json_t *read_winners(struct rig *rig, int64_t at, const char *fields) {
    rig_commit(rig);
    return rig_query(rig, "leaderboard_winners", "{'board':'" BOARD "',%s" AT, fields, at);
}

static void set_banned(struct rig *rig, const char *player, bool banned) {
    assert_accepted(rig_write(rig, "set_banned", "{'player':'%s','banned':%s" AT, player,
                              banned ? "true" : "false", LATER));
}

static void judge(struct rig *rig, const char *operation, const char *match) {
    assert_accepted(rig_write(rig, operation, "{'match':'%s'" AT, match, LATER));
}

static void test_a_past_week_follows_verdicts_renames_and_deletions(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    add_account(rig, "joon");
    add_guest(rig, "ari");
    finish_solo(rig, "fair", "mina", 50, DAY(0), RANKED);
    finish_solo(rig, "held", "mina", 5, DAY(1), RANKED ",'held':true");
    finish_solo(rig, "alone", "mina", 7, DAY(7), RANKED ",'held':true");
    finish_solo(rig, "joons", "joon", 30, DAY(4), RANKED);
    finish_solo(rig, "aris", "ari", 60, DAY(4), RANKED);
    run_until(rig, DAY(60));
    const json_t *week = read_past(rig, BOARD, "week", "2026-03-08");
    assert_text_at(week, "first_date", "2026-03-02");
    assert_text_at(week, "last_date", "2026-03-08");
    assert_text_at(week, "rows.0.match", "joons");
    assert_int_at(week, "total", 3);

    judge(rig, "approve_result", "held");
    judge(rig, "approve_result", "alone");
    assert_text_at(read_past(rig, BOARD, "week", "2026-03-02"), "rows.0.match", "held");
    assert_text_at(read_past(rig, BOARD, "week", "2026-03-09"), "rows.0.match", "alone");
    judge(rig, "strike_result", "held");
    assert_true(json_equal(read_past(rig, BOARD, "week", "2026-03-02"), week));
    assert_text_at(read_past(rig, BOARD, "month", "2026-03-31"), "rows.0.match", "alone");

    rig_send(rig, "rename_guest", "{'player':{'id':'ari','name':'Ara'}" AT, DAY(60));
    rig_send(rig, "delete_player", "{'player':'joon'}");
    week = read_past(rig, BOARD, "week", "2026-03-02");
    assert_int_at(week, "total", 2);
    assert_text_at(week, "rows.1.player.name", "Ara");
    assert_int_at(week, "rows.1.rank", 2);
}

static void test_an_unban_brings_back_years_of_weeks_in_slices(void **state) {
    enum { WEEKS = 100 };
    struct rig *rig = *state;
    char match[16];
    add_account(rig, "mina");
    for (int week = 0; week < WEEKS; week++) {
        snprintf(match, sizeof match, "m%d", week);
        finish_solo(rig, match, "mina", 500 - week, DAY(INT64_C(-7) * week), RANKED);
    }
    run_until(rig, DAY(1));
    const char *digest = "SELECT sum(list * score) FROM entries";
    int64_t before = rig_number(rig, digest);
    set_banned(rig, "mina", true);
    assert_size_at(read_winners(rig, LATER, "'period':'week','limit':5"), "periods", 0);
    run_until(rig, DAY(100));
    set_banned(rig, "mina", false);
    assert_size_at(read_past(rig, BOARD, "week", "2026-03-04"), "rows", 1);
    assert_true(rig_number(rig, "SELECT count(*) FROM entries") < WEEKS);
    rig_reopen(rig);
    run_until(rig, DAY(200));
    assert_int_equal(rig_number(rig, digest), before);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM replays"), WEEKS);
}

/* Gives Mina's rating after it. */
static int64_t finish_duel(struct rig *rig, const char *match, int64_t at) {
    rig_send(
        rig, "finish_match",
        "{'match':'%s','game':'auction','options':{},'started_at':0,'ended_at':%" PRId64
        ",'variant':'auction','ratings':'auction','results':["
        "{'seat':0,'player':{'id':'mina'},'rank':1},{'seat':1,'player':{'id':'joon'},'rank':2}]}",
        match, at);
    return int_at(read_match(rig, match, at), "results.0.standing.rating_after");
}

static int64_t top_rating(struct rig *rig, const char *date) {
    return int_at(read_past(rig, "auction", "week", date), "rows.0.score");
}

static void test_a_past_weeks_rating_is_the_one_that_it_ended_with(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    add_account(rig, "joon");
    finish_duel(rig, "pruned", DAY(0));
    int64_t first = finish_duel(rig, "first", DAY(1));
    int64_t second = finish_duel(rig, "second", DAY(7));
    int64_t third = finish_duel(rig, "third", DAY(14));
    run_until(rig, DAY(100));
    assert_refused(read_match(rig, "pruned", DAY(100)), "no_such_match");
    assert_accepted(read_match(rig, "first", DAY(100)));
    set_banned(rig, "mina", true);
    set_banned(rig, "mina", false);
    assert_int_equal(top_rating(rig, "2026-03-04"), first);
    assert_int_equal(top_rating(rig, "2026-03-11"), second);

    judge(rig, "strike_result", "second");
    assert_int_equal(top_rating(rig, "2026-03-04"), first);
    assert_size_at(read_past(rig, "auction", "week", "2026-03-11"), "rows", 0);
    int64_t now = int_at(read_board(rig, "auction", LATER, ""), "rows.0.score");
    assert_true(now < third);
    assert_int_equal(top_rating(rig, "2026-03-18"), now);
    assert_int_at(read_past(rig, "auction", "month", "2026-03-01"), "rows.0.score", now);
    assert_accepted(rig_write(rig, "delete_player", "{'player':'mina'}"));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM period_ratings WHERE player = 'mina'"),
                     0);
}

static void test_winners_are_of_periods_that_are_over_and_share_a_tie(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    add_account(rig, "joon");
    finish_solo(rig, "a", "mina", 50, DAY(0), RANKED);
    finish_solo(rig, "b", "joon", 50, DAY(1), RANKED);
    finish_solo(rig, "c", "mina", 50, DAY(14), RANKED);
    finish_solo(rig, "d", "joon", 40, DAY(14), RANKED);
    finish_solo(rig, "open", "mina", 1, DAY(21), RANKED);
    const json_t *latest =
        read_winners(rig, DAY(21), "'period':'week','date':'2030-01-01','limit':1");
    assert_size_at(latest, "periods.0.winners", 1);
    assert_text_at(latest, "periods.0.winners.0.match", "d");
    assert_int_at(latest, "periods.0.total", 2);
    assert_text_at(latest, "next", "2026-03-16");
    const json_t *earlier =
        read_winners(rig, DAY(21), "'period':'week','date':'2026-03-16','limit':1");
    assert_text_at(earlier, "periods.0.first_date", "2026-03-02");
    assert_size_at(earlier, "periods.0.winners", 2);
    assert_null_at(earlier, "next");
    assert_size_at(read_winners(rig, DAY(21), "'period':'month','limit':5"), "periods", 0);
}

static void test_a_late_approval_does_not_win_a_week_that_an_earlier_release_deleted(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    finish_solo(rig, "held", "mina", 5, DAY(0), RANKED ",'held':true");
    finish_solo(rig, "later", "mina", 9, DAY(7), RANKED);
    run_until(rig, DAY(7));
    rig_script(rig, "UPDATE calendar SET lists_kept_from = (SELECT trusted FROM clock)");
    judge(rig, "approve_result", "held");
    assert_size_at(read_past(rig, BOARD, "week", "2026-03-04"), "rows", 0);
    assert_text_at(read_past(rig, BOARD, "month", "2026-03-04"), "rows.0.match", "held");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_a_past_week_follows_verdicts_renames_and_deletions),
        RIG_TEST(test_an_unban_brings_back_years_of_weeks_in_slices),
        RIG_TEST(test_a_past_weeks_rating_is_the_one_that_it_ended_with),
        RIG_TEST(test_winners_are_of_periods_that_are_over_and_share_a_tie),
        RIG_TEST(test_a_late_approval_does_not_win_a_week_that_an_earlier_release_deleted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
