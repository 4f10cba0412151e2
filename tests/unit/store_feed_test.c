#include "store/checks.h"

#define DAILY "minesweeper-daily"
#define HOUR_MS INT64_C(3600000)
enum { HOLD_MS = 15000 };

static const json_t *take_as(struct rig *rig, const char *sender, int64_t at) {
    return rig_at(rig_write(rig, "take_news", "{'sender':'%s','hold_ms':%d,'at':%" PRId64 "}",
                            sender, HOLD_MS, at),
                  "news");
}

static int64_t settle_as(struct rig *rig, const char *sender, int64_t at, const char *fields) {
    return int_at(
        rig_write(rig, "settle_news", "{'sender':'%s','at':%" PRId64 ",%s}", sender, at, fields),
        "wait_ms");
}

/* The next piece of news, or NULL; it then counts as delivered. */
static const json_t *deliver(struct rig *rig) {
    const json_t *news = take_as(rig, "a", DAY(0));
    char fields[64];
    snprintf(fields, sizeof fields, "'delivered':%" PRId64, json_int_at(news, "id"));
    settle_as(rig, "a", DAY(0), fields);
    return news;
}

static void begin(struct rig *rig) {
    add_account(rig, "mina");
    add_account(rig, "joon");
    rig_write(rig, "open_webhook", "{}");
}

static void come_alive(struct rig *rig, int room, int owner, int64_t at) {
    char keeper[16];
    snprintf(keeper, sizeof keeper, "keeper%d", owner);
    /* Refused if they are there already. */
    rig_write(rig, "add_account",
              "{'player':{'id':'%s','name':'%s'},'token_hash':'%s','password_hash':'h','at':1}",
              keeper, keeper, keeper);
    rig_send(rig, "keep_room", "{'code':'R%d','player':'%s','game':'snake','at':%" PRId64 "}", room,
             keeper, at);
    rig_send(rig, "add_to_feed",
             "{'type':'room.alive','subject':'R%d','at':%" PRId64 ",'data':{'room':'R%d',"
             "'owner':'%d','player':{'id':'mina','name':'an older name'}}}",
             room, at, room, owner);
}

static void test_only_a_score_that_beats_everyone_is_news(void **state) {
    struct rig *rig = *state;
    add_account(rig, "early");
    finish_solo(rig, "before the webhook", "early", 90000, DAY(0), RANKED);
    begin(rig);
    finish_solo(rig, "slower", "mina", 95000, DAY(0), RANKED);
    finish_solo(rig, "equal", "mina", 90000, DAY(0), RANKED);
    finish_solo(rig, "held", "mina", 1000, DAY(0), RANKED ",'held':true");
    finish_solo(rig, "best", "joon", 80000, DAY(0), RANKED);
    finish_solo(rig, "best", "joon", 80000, DAY(0), RANKED);
    const json_t *news = deliver(rig);
    assert_text_at(news, "data.match", "best");
    assert_text_at(news, "data.player.name", "joon");
    assert_int_at(news, "data.previous_score", 90000);
    assert_null(deliver(rig));
    rig_write(rig, "approve_result", "{'match':'held','at':%" PRId64 "}", DAY(0));
    assert_text_at(deliver(rig), "data.match", "held");
}

static void test_news_that_is_no_longer_true_is_passed_over(void **state) {
    struct rig *rig = *state;
    begin(rig);
    add_account(rig, "gone");
    finish_solo(rig, "struck", "mina", 4000, DAY(0), RANKED);
    finish_solo(rig, "banned", "joon", 3000, DAY(0), RANKED);
    finish_solo(rig, "deleted", "gone", 2000, DAY(0), RANKED);
    finish_solo(rig, "stands", "mina", 1000, DAY(0), RANKED);
    rig_write(rig, "strike_result", "{'match':'struck','at':%" PRId64 "}", DAY(0));
    rig_write(rig, "set_banned", "{'player':'joon','banned':true,'at':%" PRId64 "}", DAY(0));
    rig_write(rig, "delete_player", "{'player':'gone','at':%" PRId64 "}", DAY(0));
    assert_text_at(deliver(rig), "data.match", "stands");
    assert_null(deliver(rig));
}

static void test_one_sender_has_an_attempt_until_its_hold_runs_out(void **state) {
    struct rig *rig = *state;
    begin(rig);
    come_alive(rig, 1, 1, DAY(0));
    assert_non_null(take_as(rig, "a", DAY(0)));
    assert_null(take_as(rig, "b", DAY(0) + HOLD_MS - 1));
    rig_write(rig, "open_webhook", "{}");
    assert_null(take_as(rig, "b", DAY(0) + HOLD_MS - 1));
    assert_non_null(take_as(rig, "a", DAY(0)));
    assert_non_null(take_as(rig, "b", DAY(0) + HOLD_MS));
    settle_as(rig, "a", DAY(0) + HOLD_MS, "'failed':false");
    assert_null(take_as(rig, "c", DAY(0) + HOLD_MS));
    /* That hold was set by a clock that has since been put back. */
    assert_non_null(take_as(rig, "c", DAY(-1)));
}

static void test_failures_back_off_and_only_a_receivers_own_wait_outlives_a_start(void **state) {
    struct rig *rig = *state;
    begin(rig);
    come_alive(rig, 1, 1, DAY(0));
    int64_t at = DAY(0);
    for (int i = 0; i < 70; i++) {
        assert_non_null(take_as(rig, "a", at));
        int64_t wait_ms = settle_as(rig, "a", at, "'failed':true");
        assert_int_equal(wait_ms, i < 9 ? 1000 << i : 300000);
        at += wait_ms;
        assert_null(take_as(rig, "a", at - 1));
    }
    rig_write(rig, "open_webhook", "{}");
    assert_non_null(take_as(rig, "a", at - 1));
    assert_int_equal(settle_as(rig, "a", at, "'wait_ms':86400000"), HOUR_MS);
    rig_write(rig, "open_webhook", "{}");
    assert_int_at(rig_query(rig, "peek_news", "{'sender':'a','at':%" PRId64 "}", at), "wait_ms",
                  HOUR_MS);
}

static void test_a_dead_receiver_costs_a_thousand_rows_for_four_days(void **state) {
    struct rig *rig = *state;
    begin(rig);
    finish_solo(rig, "kept", "mina", 1000, DAY(0), RANKED);
    for (int room = 0; room < 1010; room++)
        come_alive(rig, room, room, DAY(0));
    assert_text_at(deliver(rig), "data.room", "R10");
    run_until(rig, DAY(4) - 1);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM feed"), 1001);
    run_until(rig, DAY(4) + 1);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM feed"), 1);
}

static void test_rooms_cannot_flood_a_channel(void **state) {
    struct rig *rig = *state;
    begin(rig);
    come_alive(rig, 1, 1, DAY(0));
    for (int room = 1; room < 6; room++)
        come_alive(rig, room, 1, DAY(0) + HOUR_MS - 1);
    come_alive(rig, 6, 2, DAY(0) + HOUR_MS - 1);
    come_alive(rig, 1, 1, DAY(0) + HOUR_MS);
    for (const char *digit = "12361"; *digit; digit++) {
        const json_t *news = deliver(rig);
        assert_int_equal(text_at(news, "data.room")[1], *digit);
        assert_text_at(news, "data.player.name", "mina");
    }
    assert_null(deliver(rig));
}

static void test_a_room_is_told_of_as_it_is_now(void **state) {
    struct rig *rig = *state;
    begin(rig);
    for (int room = 1; room <= 5; room++)
        come_alive(rig, room, room, DAY(0));
    rig_write(rig, "set_banned", "{'player':'keeper1','banned':true,'at':%" PRId64 "}", DAY(0));
    rig_write(rig, "delete_player", "{'player':'keeper2','at':%" PRId64 "}", DAY(0));
    rig_write(rig, "close_kept_room", "{'code':'R3','at':%" PRId64 "}", DAY(0));
    rig_write(rig, "describe_kept_room", "{'code':'R5','title':'Friday','private':true}");
    assert_text_at(deliver(rig), "data.title", "keeper4");
    const json_t *news = deliver(rig);
    assert_text_at(news, "data.title", "Friday");
    assert_true(json_is_true(rig_at(news, "data.private")));
    assert_null(deliver(rig));
}

static void clear_daily(struct rig *rig, const char *player, int64_t score, int64_t at) {
    finish_solo(rig, player, player, score, at,
                "'variant':'" DAILY "','board':'" DAILY "','date':'2026-03-04'");
}

static void test_a_daily_closes_once_when_its_last_attempt_has_had_its_time(void **state) {
    struct rig *rig = *state;
    int64_t midnight = DAY(0) + 12 * HOUR_MS;
    begin(rig);
    for (const char *const *name = (const char *const[]){"late", "gave up", "4th", NULL}; *name;
         name++) {
        add_account(rig, *name);
        rig_write(rig, "claim_daily",
                  "{'board':'" DAILY "','date':'2026-03-04','player':'%s','deal':{},'at':%" PRId64
                  "}",
                  *name, DAY(0));
    }
    clear_daily(rig, "mina", 5000, DAY(0));
    clear_daily(rig, "joon", 5000, DAY(0) + 1);
    clear_daily(rig, "4th", 6000, DAY(0));
    run_until(rig, midnight + 599999);
    assert_null(deliver(rig));
    clear_daily(rig, "late", 4000, midnight + 599999);
    run_until(rig, midnight + 600000);
    const json_t *news = deliver(rig);
    assert_text_at(news, "data.date", "2026-03-04");
    assert_int_at(news, "data.total", 4);
    assert_size_at(news, "data.winners", 3);
    assert_text_at(news, "data.winners.0.player.name", "late");
    assert_int_at(news, "data.winners.2.rank", 2);
    for (int day = 1; day < 7; day++) {
        run_until(rig, DAY(day));
        assert_null(deliver(rig));
    }
}

static void test_a_cursor_misses_nothing_after_a_deletion_and_a_clock_put_back(void **state) {
    struct rig *rig = *state;
    begin(rig);
    finish_solo(rig, "first", "joon", 1000, DAY(1), RANKED);
    rig_commit(rig);
    const char *cursor = text_at(rig_query(rig, "list_matches", "{'after':0,'limit':9}"), "next");
    rig_write(rig, "delete_player", "{'player':'joon','at':%" PRId64 "}", DAY(1));
    run_until(rig, DAY(1));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM feed"), 0);
    finish_solo(rig, "second", "mina", 1000, DAY(0), RANKED);
    rig_commit(rig);
    assert_text_at(rig_query(rig, "list_matches", "{'after':%s,'limit':9}", cursor),
                   "matches.0.match", "second");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_only_a_score_that_beats_everyone_is_news),
        RIG_TEST(test_news_that_is_no_longer_true_is_passed_over),
        RIG_TEST(test_one_sender_has_an_attempt_until_its_hold_runs_out),
        RIG_TEST(test_failures_back_off_and_only_a_receivers_own_wait_outlives_a_start),
        RIG_TEST(test_a_dead_receiver_costs_a_thousand_rows_for_four_days),
        RIG_TEST(test_rooms_cannot_flood_a_channel),
        RIG_TEST(test_a_room_is_told_of_as_it_is_now),
        RIG_TEST(test_a_daily_closes_once_when_its_last_attempt_has_had_its_time),
        RIG_TEST(test_a_cursor_misses_nothing_after_a_deletion_and_a_clock_put_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
