#include "store/checks.h"

/* `flags` is the end of the result's object, since a result of 0.1.0 has none. */
static void win(struct rig *rig, const char *match, int time_ms, int bbbv, int clicks,
                const char *flags) {
    rig_send(rig, "finish_match",
             "{'match':'%s','game':'minesweeper','options':{},'started_at':0,'ended_at':%" PRId64
             "," RANKED ",'results':[{'seat':0,'player':{'id':'mina'},'rank':1,'won':true,"
             "'score':%d,'time_ms':%d,'bbbv':%d,'clicks':%d%s}]}",
             match, DAY(0), time_ms, time_ms, bbbv, clicks, flags);
}

static void abandon(struct rig *rig, const char *match, bool may_return) {
    rig_send(rig, "barrier",
             "{'abandoned':{'match':'%s','game':'minesweeper','variant':'" BOARD "',"
             "'player':'mina','may_return':%s,'at':%" PRId64 "}}",
             match, may_return ? "true" : "false", DAY(0));
}

static const json_t *profile(struct rig *rig, const char *path) {
    rig_commit(rig);
    return rig_at(rig_query(rig, "player_profile", "{'player':'mina'}"), path);
}

static void win_by_each_measure(struct rig *rig) {
    add_guest(rig, "mina");
    win(rig, "quickest", 50000, 100, 200, "");
    win(rig, "also large", 210000, 250, 400, ",'flags':9");
    win(rig, "largest", 200000, 250, 400, ",'flags':9");
    win(rig, "speediest", 60000, 190, 300, ",'flags':1");
    win(rig, "thriftiest", 150000, 150, 120, ",'flags':40");
    win(rig, "flagless", 90000, 120, 180, ",'flags':0");
    win(rig, "plain", 95000, 110, 190, ",'flags':0");
}

static void test_each_measure_has_its_best_and_a_struck_one_gives_way(void **state) {
    struct rig *rig = *state;
    win_by_each_measure(rig);
    const json_t *best = profile(rig, "bests.0");
    assert_text_at(best, "match", "quickest");
    assert_null_at(best, "flags");
    assert_text_at(best, "by.bbbv.match", "largest");
    assert_text_at(best, "by.bbbv_per_second.match", "speediest");
    assert_text_at(best, "by.efficiency.match", "thriftiest");
    assert_text_at(best, "by.no_flag.match", "flagless");
    assert_int_at(read_board(rig, BOARD, DAY(0), ""), "rows.0.clicks", 200);

    rig_write(rig, "strike_result", "{'match':'speediest','at':%" PRId64 "}", DAY(0));
    rig_write(rig, "strike_result", "{'match':'flagless','at':%" PRId64 "}", DAY(0));
    best = profile(rig, "bests.0");
    assert_text_at(best, "by.bbbv_per_second.match", "quickest");
    assert_text_at(best, "by.no_flag.match", "plain");
}

static void test_the_best_by_any_measure_keeps_its_replay(void **state) {
    struct rig *rig = *state;
    win_by_each_measure(rig);
    run_until(rig, DAY(RIG_KEEP_REPLAY_DAYS + 1));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM replays"), 5);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM replays WHERE match = 'plain'"), 0);
}

static void test_abandoned_matches_take_bounded_space_and_go_with_their_player(void **state) {
    struct rig *rig = *state;
    add_guest(rig, "mina");
    for (int i = 0; i < 300; i++) {
        char match[16];
        snprintf(match, sizeof match, "m%d", i);
        abandon(rig, match, i % 2);
        abandon(rig, match, i % 2);
    }
    assert_int_at(profile(rig, "stats.0"), "played", 300);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM abandoned_matches"), 51);
    rig_write(rig, "delete_player", "{'player':'mina','at':%" PRId64 "}", DAY(0));
    abandon(rig, "late", true);
    rig_commit(rig);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM abandoned_matches"), 0);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM stats"), 0);
}

static void test_a_resumed_match_mends_a_streak_only_if_no_loss_came_between(void **state) {
    struct rig *rig = *state;
    add_guest(rig, "mina");
    finish_solo(rig, "a", "mina", 9, DAY(0), RANKED);
    abandon(rig, "b", true);
    finish_solo(rig, "c", "mina", 9, DAY(0), RANKED);
    finish_solo(rig, "b", "mina", 9, DAY(0), RANKED);
    abandon(rig, "b", true);
    assert_int_at(profile(rig, "stats.0"), "streak", 3);

    abandon(rig, "d", true);
    abandon(rig, "e", false);
    finish_solo(rig, "d", "mina", 9, DAY(0), RANKED);
    const json_t *stats = profile(rig, "stats.0");
    assert_int_at(stats, "played", 5);
    assert_int_at(stats, "won", 4);
    assert_int_at(stats, "streak", 1);
    assert_int_at(stats, "best_streak", 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_each_measure_has_its_best_and_a_struck_one_gives_way),
        RIG_TEST(test_the_best_by_any_measure_keeps_its_replay),
        RIG_TEST(test_abandoned_matches_take_bounded_space_and_go_with_their_player),
        RIG_TEST(test_a_resumed_match_mends_a_streak_only_if_no_loss_came_between),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
