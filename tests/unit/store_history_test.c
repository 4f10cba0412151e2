/* A long past: what of it is kept, and that no operation's work grows with it. */
#include "store/checks.h"
#include "store/veteran.h"

#include <stdatomic.h>

#define DAILY "minesweeper-daily"
#define AT ",'at':%" PRId64 "}"

/* Work is counted in instructions of SQLite's machine. One pass over the records would take more
 * than the bound. */
enum { RECORDS = 20000, DAILIES = 120, STEPS_A_CALL = 10, MOST_STEPS = 2 * RECORDS };

static atomic_long steps;

static int count_steps(void *context) {
    (void)context;
    steps += STEPS_A_CALL;
    return 0;
}

static int watch_connection(sqlite3 *handle, char **error, const void *routines) {
    (void)error;
    (void)routines;
    sqlite3_progress_handler(handle, STEPS_A_CALL, count_steps, NULL);
    return SQLITE_OK;
}

static const json_t *require_cheap(const json_t *answer) {
    assert_accepted(answer);
    assert_in_range(steps, 1, MOST_STEPS);
    return answer;
}

#define cheaply(call) (rig_commit(rig), atomic_store(&steps, 0), require_cheap(call))

static bool prune_cheaply(struct rig *rig) {
    return json_bool_at(cheaply(rig_write(rig, "prune", "{'ran_ms':0" AT, DAY(0))), "more");
}

static const json_t *set_banned(struct rig *rig, const char *player, bool banned, int64_t at) {
    return rig_write(rig, "set_banned", "{'player':'%s','banned':%s" AT, player,
                     banned ? "true" : "false", at);
}

static const json_t *read_replay(struct rig *rig, const char *match) {
    rig_commit(rig);
    return rig_query(rig, "find_replay", "{'match':'%s'}", match);
}

static const json_t *read_daily(struct rig *rig, int days_back) {
    return read_board(rig, DAILY, DAY(-days_back), "'daily':true");
}

static void test_a_record_outlives_its_replay(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    finish_solo(rig, "first", "mina", 90, DAY(0), RANKED);
    finish_solo(rig, "best", "mina", 10, DAY(0) + 1, RANKED);
    finish_solo(rig, "second", "mina", 20, DAY(0) + 2, RANKED);
    run_until(rig, DAY(RIG_KEEP_REPLAY_DAYS + 1));
    const json_t *times = rig_query(rig, "player_times", "{'player':'mina','board':'" BOARD "'}");
    assert_size_at(times, "times", 3);
    assert_true(json_is_true(rig_at(times, "times.1.replay_kept")));
    assert_true(json_is_false(rig_at(times, "times.2.replay_kept")));
    assert_refused(read_replay(rig, "second"), "no_such_match");
    assert_true(json_is_false(rig_at(read_match(rig, "second", DAY(31)), "replay_kept")));

    rig_send(rig, "strike_result", "{'match':'best'" AT, DAY(31));
    assert_text_at(read_board(rig, BOARD, DAY(31), ""), "rows.0.match", "second");
    run_until(rig, DAY(2 * RIG_KEEP_REPLAY_DAYS + 2));
    assert_refused(read_match(rig, "best", DAY(62)), "no_such_match");
    assert_accepted(read_replay(rig, "first"));
}

static void test_a_leaderboards_row_keeps_its_replay_while_it_is_shown(void **state) {
    struct rig *rig = *state;
    int64_t first_of_march = DAY(-3), last_of_march = DAY(27) + 1;
    add_account(rig, "mina");
    finish_solo(rig, "february", "mina", 10, DAY(-10), RANKED);
    finish_solo(rig, "march", "mina", 20, first_of_march, RANKED);
    finish_solo(rig, "slower", "mina", 30, first_of_march, RANKED);
    run_until(rig, last_of_march);
    assert_accepted(read_replay(rig, "march"));
    assert_refused(read_replay(rig, "slower"), "no_such_match");
    run_until(rig, DAY(60));
    assert_accepted(read_replay(rig, "march"));
    finish_solo(rig, "held", "mina", 15, first_of_march, RANKED ",'held':true");
    rig_send(rig, "approve_result", "{'match':'held'" AT, DAY(60));
    run_until(rig, DAY(100));
    assert_refused(read_replay(rig, "march"), "no_such_match");
}

static void test_an_unban_undoes_a_ban_after_any_pruning(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    add_guest(rig, "joon");
    veteran_add_dailies(rig, "mina", DAILY, DAILIES, DAY(0));
    finish_solo(rig, "swift", "joon", 10, DAY(0), RANKED);
    finish_solo(rig, "next", "joon", 20, DAY(0), RANKED);
    rig_send(rig, "strike_result", "{'match':'swift'" AT, DAY(0));
    rig_send(rig, "strike_result", "{'match':'mina-1'" AT, DAY(0));
    const json_t *before = read_daily(rig, DAILIES - 2);
    set_banned(rig, "mina", true, DAY(0));
    set_banned(rig, "joon", true, DAY(0));
    run_until(rig, DAY(200));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM entries"), 0);

    set_banned(rig, "mina", false, DAY(200));
    set_banned(rig, "joon", false, DAY(200));
    rig_reopen(rig);
    run_until(rig, DAY(201));
    assert_true(json_equal(read_daily(rig, DAILIES - 2), before));
    assert_size_at(read_daily(rig, 1), "rows", 0);
    assert_text_at(read_board(rig, BOARD, DAY(201), ""), "rows.0.match", "next");
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM entries JOIN replays USING (match)"),
                     DAILIES + 2);
    assert_accepted(rig_query(rig, "find_token", "{'token_hash':'joon'" AT, DAY(201)));
}

static void assert_alone_on_each_daily(struct rig *rig, const char *player) {
    for (int back = 0; back < DAILIES; back += 7) {
        const json_t *page = read_daily(rig, back);
        assert_size_at(page, "rows", 1);
        assert_text_at(page, "rows.0.player.id", player);
        assert_int_at(page, "rows.0.rank", 1);
        assert_int_at(page, "total", 1);
    }
}

static void test_a_ban_hides_all_at_once_and_can_be_undone_halfway(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    add_account(rig, "zed");
    veteran_add_dailies(rig, "mina", DAILY, DAILIES, DAY(0));
    veteran_add_dailies(rig, "zed", DAILY, DAILIES, DAY(0));
    set_banned(rig, "mina", true, DAY(0));
    assert_true(rig_number(rig, "SELECT count(*) FROM entries WHERE player = 'mina'") > 0);
    assert_alone_on_each_daily(rig, "zed");
    assert_null_at(read_match(rig, "mina-0", DAY(0)), "results.0.standing.rank");
    assert_true(json_bool_at(rig_query(rig, "list_notices", "{'after':0}"), "prune"));
    set_banned(rig, "mina", false, DAY(0));
    prune_at(rig, DAY(0), 0);
    assert_int_equal(rig_number(rig, "SELECT sum(total) FROM lists"), 2 * DAILIES);
    assert_int_at(read_daily(rig, DAILIES - 1), "rows.1.rank", 2);
    assert_false(json_bool_at(rig_query(rig, "list_notices", "{'after':0}"), "prune"));
}

static void test_a_veterans_pages_and_verdicts_are_cheap(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    finish_solo(rig, "best", "mina", 10, DAY(0), RANKED);
    finish_solo(rig, "held", "mina", 5, DAY(0) + 1, RANKED ",'held':true");
    rig_commit(rig);
    veteran_add_records(rig, "mina", BOARD, RECORDS, DAY(0));
    const json_t *times =
        cheaply(rig_query(rig, "player_times", "{'player':'mina','board':'" BOARD "'}"));
    assert_size_at(times, "times", 500);
    assert_text_at(times, "times.499.match", "best");
    assert_int_at(times, "times.0.at", DAY(0) - 499000);
    cheaply(rig_query(rig, "player_times", "{'player':'mina','board':'snake'}"));
    cheaply(rig_query(rig, "player_profile", "{'player':'mina'}"));
    cheaply(rig_query(rig, "find_match", "{'match':'best'}"));
    cheaply(rig_write(rig, "approve_result", "{'match':'held'" AT, DAY(0)));
    cheaply(rig_write(rig, "strike_result", "{'match':'held'" AT, DAY(0)));
    cheaply(set_banned(rig, "mina", true, DAY(0)));
    cheaply(set_banned(rig, "mina", false, DAY(0)));
    assert_text_at(read_board(rig, BOARD, DAY(0), "'period':'month'"), "rows.0.match", "best");
    cheaply(rig_write(rig, "delete_player", "{'player':'mina'}"));
    for (int slice = 0; slice < 3; slice++)
        assert_true(prune_cheaply(rig));
}

static json_t *look_at_the_deleted(struct rig *rig) {
    assert_alone_on_each_daily(rig, "zed");
    assert_refused(rig_query(rig, "player_profile", "{'player':'mina'}"), "no_such_player");
    assert_refused(rig_query(rig, "find_token", "{'token_hash':'mina'" AT, DAY(0)), "bad_token");
    assert_refused(read_match(rig, "held", DAY(0)), "no_such_match");
    assert_refused(read_replay(rig, "mina-0"), "no_such_match");
    assert_refused(rig_write(rig, "approve_result", "{'match':'held'}"), "no_such_match");
    assert_size_at(rig_query(rig, "list_held", "{}"), "held", 0);
    return (json_t *)read_match(rig, "duel", DAY(0));
}

static void test_a_deleted_player_is_gone_at_once_and_a_restart_finishes_the_job(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    add_account(rig, "zed");
    veteran_add_dailies(rig, "mina", DAILY, DAILIES, DAY(0));
    veteran_add_dailies(rig, "zed", DAILY, DAILIES, DAY(0));
    finish_solo(rig, "held", "mina", 5, DAY(0), RANKED ",'held':true");
    rig_send(
        rig, "finish_match",
        "{'match':'duel','game':'auction','options':{},'started_at':0,'ended_at':%" PRId64
        ",'variant':'auction','ratings':'auction','results':["
        "{'seat':0,'player':{'id':'mina'},'rank':1},{'seat':1,'player':{'id':'zed'},'rank':2}]}",
        DAY(0));
    cheaply(rig_write(rig, "delete_player", "{'player':'mina'}"));
    const json_t *duel = look_at_the_deleted(rig);
    assert_text_at(duel, "results.0.player.name", "?");
    assert_text_at(duel, "results.0.standing.status", "unranked");
    assert_int_at(duel, "results.1.standing.rank", 1);
    for (int slice = 0; slice < 6; slice++)
        assert_true(prune_cheaply(rig));
    rig_reopen(rig);
    while (prune_cheaply(rig))
        continue;
    finish_solo(rig, "held", "mina", 5, DAY(0), RANKED);
    assert_true(json_equal(look_at_the_deleted(rig), duel));
    assert_int_equal(
        rig_number(rig, "SELECT count(*) FROM (SELECT player FROM results UNION ALL"
                        " SELECT player FROM entries UNION ALL SELECT player FROM tokens"
                        " UNION ALL SELECT player FROM deleted_players) WHERE player = 'mina'"),
        1);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM replays"), DAILIES + 1);
    assert_int_equal(rig_number(rig, "SELECT sum(count) FROM tallies WHERE level = 0"),
                     DAILIES + 4);
}

static struct buffer play_at_length(struct rig *rig, size_t bytes) {
    struct buffer journal = {0};
    rig_send(rig, "save_room", "{'code':'R','state':'s','match':'long','at':1}");
    while (journal.length < bytes)
        buffer_printf(&journal, "row %zu of a long match\n", journal.length);
    rig->port.append(rig->store, "long", journal.data, journal.length);
    return journal;
}

static void assert_journal(const json_t *answer, struct buffer *journal) {
    assert_true(strcmp(text_at(answer, "journal"), buffer_text(journal)) == 0);
}

static void test_a_long_replay_is_whole_while_it_is_packed_in_slices(void **state) {
    struct rig *rig = *state;
    add_guest(rig, "mina");
    struct buffer journal = play_at_length(rig, 1 << 20);
    finish_solo(rig, "long", "mina", 1, DAY(0), "'unranked':'custom'");
    assert_journal(rig_write(rig, "load_room", "{'code':'R'}"), &journal);
    assert_int_equal(rig_number(rig, "SELECT length(journal) FROM replays"), 0);
    assert_true(prune_cheaply(rig));
    assert_int_equal(rig_number(rig, "SELECT sum(length) FROM replay_pieces"), 128 << 10);

    /* A cluster drops a room's journal, and then brings it in again. */
    rig_write(rig, "delete_room", "{'code':'R'}");
    rig_reopen(rig);
    struct buffer again = play_at_length(rig, 3 << 20);
    do
        assert_journal(read_replay(rig, "long"), &journal);
    while (prune_cheaply(rig));
    assert_journal(read_replay(rig, "long"), &journal);
    assert_journal(rig_write(rig, "load_room", "{'code':'R'}"), &again);

    rig_write(rig, "delete_room", "{'code':'R'}");
    assert_true(prune_cheaply(rig));
    run_until(rig, DAY(RIG_KEEP_REPLAY_DAYS + 1));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM (SELECT 1 FROM journal_parts"
                                     " UNION ALL SELECT 1 FROM replay_pieces)"),
                     0);
    buffer_free(&again);
    buffer_free(&journal);
}

int main(void) {
    sqlite3_auto_extension((void (*)(void))watch_connection);
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_a_record_outlives_its_replay),
        RIG_TEST(test_a_leaderboards_row_keeps_its_replay_while_it_is_shown),
        RIG_TEST(test_an_unban_undoes_a_ban_after_any_pruning),
        RIG_TEST(test_a_ban_hides_all_at_once_and_can_be_undone_halfway),
        RIG_TEST(test_a_veterans_pages_and_verdicts_are_cheap),
        RIG_TEST(test_a_deleted_player_is_gone_at_once_and_a_restart_finishes_the_job),
        RIG_TEST(test_a_long_replay_is_whole_while_it_is_packed_in_slices),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    sqlite3_reset_auto_extension();
    return failed;
}
