/* What the passing of days does: to tokens, the daily, and what is kept. */
#include "store/checks.h"

#define DAILY "minesweeper-daily"

static const json_t *find_token(struct rig *rig, const char *hash, int64_t at) {
    rig_commit(rig);
    return rig_query(rig, "find_token", "{'token_hash':'%s','at':%" PRId64 "}", hash, at);
}

static void test_a_token_expires_after_30_idle_days(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    assert_accepted(find_token(rig, "mina", DAY(30) - 1));
    assert_refused(find_token(rig, "mina", DAY(30)), "bad_token");
    rig_send(rig, "touch_token", "{'token_hash':'mina','at':%" PRId64 "}", DAY(20));
    assert_text_at(find_token(rig, "mina", DAY(49)), "player.name", "mina");
    assert_refused(find_token(rig, "mina", DAY(50)), "bad_token");
}

static void test_a_log_in_loses_a_race_with_a_change_of_password(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    const char *common = "'player':'mina','password_epoch':0,'password_hash':'new','at':1";
    assert_accepted(rig_write(rig, "log_in", "{%s,'token_hash':'rehashed'}", common));
    assert_accepted(rig_write(rig, "set_secrets", "{%s,'token_hash':'changer'}", common));
    assert_refused(rig_write(rig, "log_in", "{%s,'token_hash':'late'}", common), "bad_login");
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM tokens"), 1);
}

static const json_t *claim_daily(struct rig *rig, const char *player, int day, int deal) {
    char date[DATE_SIZE];
    calendar_write_date(DAY(day) / DAY_MS, date);
    return rig_write(rig, "claim_daily",
                     "{'board':'" DAILY "','date':'%s','player':'%s','deal':{'n':%d}}", date,
                     player, deal);
}

static void play_daily(struct rig *rig, const char *player, int day, int64_t score) {
    char date[DATE_SIZE], match[16], fields[200];
    calendar_write_date(DAY(day) / DAY_MS, date);
    snprintf(match, sizeof match, "%s%d", player, day);
    snprintf(fields, sizeof fields,
             "'variant':'" DAILY "',%s,'date':'%s','sealed_until':%" PRId64 ",'summary':{'n':1}",
             score < 0 ? "'unranked':'lost'" : "'board':'" DAILY "'", date, DAY(day) + DAY_MS / 2);
    assert_accepted(claim_daily(rig, player, day, 0));
    finish_solo(rig, match, player, score, DAY(day), fields);
}

static const json_t *daily_status(struct rig *rig, const char *player, int day) {
    rig_commit(rig);
    return rig_query(rig, "daily_status", "{'board':'" DAILY "','player':'%s','at':%" PRId64 "}",
                     player, DAY(day));
}

static void test_a_day_has_one_deal_and_a_player_one_attempt(void **state) {
    struct rig *rig = *state;
    assert_int_at(claim_daily(rig, "mina", 0, 1), "deal.n", 1);
    assert_int_at(claim_daily(rig, "joon", 0, 2), "deal.n", 1);
    assert_refused(claim_daily(rig, "mina", 0, 3), "already_played");
    assert_int_at(claim_daily(rig, "mina", 1, 4), "deal.n", 4);
    assert_text_at(daily_status(rig, "joon", 0), "attempt.state", "started");
    assert_null_at(daily_status(rig, "joon", 1), "attempt");
}

static void test_an_attempt_names_its_room_until_it_ends(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    rig_send(rig, "claim_daily",
             "{'board':'" DAILY "','date':'2026-03-04','player':'mina','deal':{},'room':'K7QW2M'}");
    assert_refused(claim_daily(rig, "mina", 0, 0), "already_played");
    assert_text_at(daily_status(rig, "mina", 0), "attempt.room", "K7QW2M");
    assert_accepted(claim_daily(rig, "joon", 0, 0));
    assert_null(rig_at(daily_status(rig, "joon", 0), "attempt.room"));
    finish_solo(rig, "m", "mina", -1, DAY(0), "'variant':'" DAILY "','date':'2026-03-04'");
    assert_text_at(daily_status(rig, "mina", 0), "attempt.state", "lost");
    assert_null(rig_at(daily_status(rig, "mina", 0), "attempt.room"));
}

static void test_players_are_found_by_id_until_they_are_deleted(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    add_account(rig, "gone");
    add_guest(rig, "joon");
    rig_send(rig, "set_banned", "{'player':'joon','banned':true,'at':1}");
    assert_accepted(rig_write(rig, "delete_player", "{'player':'gone'}"));
    const json_t *found = rig_query(rig, "find_players", "{'ids':['mina','gone','joon','bot']}");
    assert_size_at(found, "players", 2);
    assert_text_at(found, "players.0.name", "mina");
    assert_true(json_is_false(rig_at(found, "players.0.guest")));
    assert_true(json_is_false(rig_at(found, "players.0.banned")));
    assert_text_at(found, "players.1.id", "joon");
    assert_true(json_is_true(rig_at(found, "players.1.guest")));
    assert_true(json_is_true(rig_at(found, "players.1.banned")));
    assert_size_at(rig_query(rig, "find_players", "{'ids':[]}"), "players", 0);
}

static void test_a_daily_is_sealed_until_midnight_and_ranked_by_date(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    play_daily(rig, "mina", 0, 50);
    play_daily(rig, "mina", 1, 70);
    int64_t midnight = DAY(0) + DAY_MS / 2;
    assert_null_at(read_match(rig, "mina0", midnight - 1), "summary");
    assert_int_at(read_match(rig, "mina0", midnight), "summary.n", 1);
    assert_refused(
        rig_query(rig, "find_replay", "{'match':'mina0','at':%" PRId64 "}", midnight - 1),
        "sealed");
    assert_accepted(rig_query(rig, "find_replay", "{'match':'mina0','at':%" PRId64 "}", midnight));
    const json_t *first = read_board(rig, DAILY, DAY(1), "'daily':true,'date':'2026-03-04'");
    assert_size_at(first, "rows", 1);
    assert_int_at(first, "rows.0.score", 50);
    assert_int_at(read_board(rig, DAILY, DAY(1), "'daily':true"), "rows.0.score", 70);
    assert_refused(read_board(rig, DAILY, DAY(1), "'daily':true,'date':'2026-02-30'"), "bad_field");
}

static void test_a_streak_ends_with_a_loss_or_a_missed_day(void **state) {
    struct rig *rig = *state;
    add_guest(rig, "mina");
    for (int day = 0; day < 3; day++)
        play_daily(rig, "mina", day, 50);
    assert_int_at(daily_status(rig, "mina", 2), "streak", 3);
    assert_int_at(daily_status(rig, "mina", 3), "streak", 3);
    assert_int_at(daily_status(rig, "mina", 4), "streak", 0);
    play_daily(rig, "mina", 4, 50);
    assert_int_at(daily_status(rig, "mina", 4), "streak", 1);
    play_daily(rig, "mina", 5, -1);
    const json_t *lost = daily_status(rig, "mina", 5);
    assert_text_at(lost, "attempt.state", "lost");
    assert_int_at(lost, "streak", 0);
    assert_int_at(lost, "best_streak", 3);
}

static void test_pruning_keeps_the_replay_behind_every_row(void **state) {
    struct rig *rig = *state;
    char match[16];
    add_account(rig, "mina");
    finish_solo(rig, "oldbest", "mina", 60, DAY(0), RANKED);
    finish_solo(rig, "best", "mina", 50, DAY(0), RANKED);
    finish_solo(rig, "held", "mina", 1, DAY(0), RANKED ",'held':true");
    play_daily(rig, "mina", 0, 50);
    play_daily(rig, "mina", 1, 70);
    for (int i = 0; i < 50; i++) {
        snprintf(match, sizeof match, "m%d", i);
        finish_solo(rig, match, "mina", 70, DAY(1), i % 2 ? RANKED : "'unranked':'hint'");
    }
    run_until(rig, DAY(RIG_KEEP_REPLAY_DAYS));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM replays"), 55);
    run_until(rig, DAY(RIG_KEEP_REPLAY_DAYS + 2));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM replays"), 5);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM results"), 5 + 25);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM entries JOIN replays USING (match)"), 5);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM lists"), 5);
    assert_int_equal(rig_number(rig, "SELECT sum(played) FROM stats"), 55);
}

static void test_idle_guests_and_resting_rooms_leave_nothing_behind(void **state) {
    struct rig *rig = *state;
    char name[16];
    for (int i = 0; i < 210; i++) {
        snprintf(name, sizeof name, "g%d", i);
        add_guest(rig, name);
        finish_solo(rig, name, name, i * 1000, DAY(0), RANKED);
    }
    rig_send(rig, "touch_token", "{'token_hash':'g0','at':%" PRId64 "}", DAY(20));
    rig_send(rig, "save_room", "{'code':'R','state':'s','resting':true,'at':%" PRId64 "}", DAY(0));
    rig_send(rig, "save_room", "{'code':'L','state':'s','resting':false,'at':%" PRId64 "}", DAY(0));
    run_until(rig, DAY(6));
    assert_accepted(rig_write(rig, "load_room", "{'code':'R'}"));
    run_until(rig, DAY(8));
    assert_refused(rig_write(rig, "load_room", "{'code':'R'}"), "no_such_room");
    assert_accepted(rig_write(rig, "load_room", "{'code':'L'}"));
    run_until(rig, DAY(RIG_KEEP_GUEST_DAYS + 1));
    assert_int_at(read_board(rig, BOARD, DAY(0), ""), "total", 1);
    run_until(rig, DAY(RIG_KEEP_GUEST_DAYS + 21));
    assert_int_equal(
        rig_number(rig, "SELECT count(*) FROM (SELECT 1 FROM players UNION ALL SELECT 1 FROM tokens"
                        " UNION ALL SELECT 1 FROM matches UNION ALL SELECT 1 FROM results"
                        " UNION ALL SELECT 1 FROM replays UNION ALL SELECT 1 FROM stats"
                        " UNION ALL SELECT 1 FROM entries UNION ALL SELECT 1 FROM tallies)"),
        0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_a_token_expires_after_30_idle_days),
        RIG_TEST(test_a_log_in_loses_a_race_with_a_change_of_password),
        RIG_TEST(test_a_day_has_one_deal_and_a_player_one_attempt),
        RIG_TEST(test_an_attempt_names_its_room_until_it_ends),
        RIG_TEST(test_players_are_found_by_id_until_they_are_deleted),
        RIG_TEST(test_a_daily_is_sealed_until_midnight_and_ranked_by_date),
        RIG_TEST(test_a_streak_ends_with_a_loss_or_a_missed_day),
        RIG_TEST(test_pruning_keeps_the_replay_behind_every_row),
        RIG_TEST(test_idle_guests_and_resting_rooms_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
