/* A player's past is written as a letter a game, and is also their name: w and l for a win and a
 * loss, x for a struck win and o for a struck loss. */
#include "base/alloc.h"
#include "store/checks.h"
#include "store/migrations.h"
#include "store/veteran.h"

#include <unistd.h>

enum { GAMES = 4, PASTS = 4 * 4 * 4 * 4 };

struct totals {
    int played, won, streak, best_streak;
};

static bool is_win(char game) {
    return game == 'w' || game == 'x';
}

static bool is_struck(char game) {
    return game == 'x' || game == 'o';
}

static void write_past(int index, char past[GAMES + 1]) {
    for (int game = 0; game < GAMES; game++, index /= 4)
        past[game] = "wlxo"[index % 4];
    past[GAMES] = '\0';
}

static struct totals count(const char *past, bool with_struck) {
    struct totals sum = {0};
    for (; *past; past++) {
        if (is_struck(*past) && !with_struck)
            continue;
        bool won = is_win(*past);
        sum.played++;
        sum.won += won;
        sum.streak = won ? sum.streak + 1 : 0;
        sum.best_streak = sum.streak > sum.best_streak ? sum.streak : sum.best_streak;
    }
    return sum;
}

static void assert_totals(struct rig *rig, const char *player, struct totals expected) {
    rig_commit(rig);
    const json_t *profile = rig_query(rig, "player_profile", "{'player':'%s'}", player);
    assert_size_at(profile, "stats", expected.played > 0);
    const json_t *row = rig_at(profile, "stats.0");
    struct totals found = {(int)json_int_at(row, "played"), (int)json_int_at(row, "won"),
                           (int)json_int_at(row, "streak"), (int)json_int_at(row, "best_streak")};
    if (memcmp(&found, &expected, sizeof found) != 0)
        fail_msg("%s: won %d of %d, streak %d, best %d", player, found.won, found.played,
                 found.streak, found.best_streak);
}

static void play(struct rig *rig, const char *player, int game, bool won) {
    char match[32];
    snprintf(match, sizeof match, "%s-%d", player, game);
    finish_solo(rig, match, player, won ? 9 : -1, DAY(0), RANKED);
}

static void strike(struct rig *rig, const char *player, int game) {
    rig_send(rig, "strike_result", "{'match':'%s-%d','at':%" PRId64 "}", player, game, DAY(0));
}

static void test_a_struck_result_counts_as_never_played(void **state) {
    struct rig *rig = *state;
    static const int order_of_strikes[GAMES] = {2, 0, 1, 3};
    char past[GAMES + 1];
    for (int i = 0; i < PASTS; i++) {
        write_past(i, past);
        add_guest(rig, past);
        for (int game = 0; game < GAMES; game++)
            play(rig, past, game, is_win(past[game]));
        for (int turn = 0; turn < GAMES; turn++)
            if (is_struck(past[order_of_strikes[turn]]))
                strike(rig, past, order_of_strikes[turn]);
        assert_totals(rig, past, count(past, false));
    }
    play(rig, "xoxo", GAMES, true);
    assert_totals(rig, "xoxo", count("w", false));
    play(rig, "wwox", GAMES, true);
    assert_totals(rig, "wwox", count("www", false));
}

static struct db *begin_release(struct rig *rig) {
    rig_close(rig);
    assert_int_equal(unlink(rig->path), 0);
    struct refusal why;
    struct db *db = db_open(rig->path, DB_CREATE, &why);
    data_file_migrate(db, migration_steps, 1);
    db_script(db, "BEGIN");
    return db;
}

/* As release 0.1.0 stored it, where `kept` has a dot for each game that it has pruned. */
static void add_released_past(struct db *db, const char *past, const char *kept) {
    struct totals sum = count(past, true);
    db_run(db,
           "INSERT INTO players (id, name, name_key, guest, created_at, seen_at)"
           " VALUES (?1, ?1, ?1, 1, 0, 0)",
           AS_TEXT(past));
    db_run(db, "INSERT INTO stats VALUES (?, 'minesweeper', '" BOARD "', ?, ?, ?, ?)",
           AS_TEXT(past), AS_INT(sum.played), AS_INT(sum.won), AS_INT(sum.streak),
           AS_INT(sum.best_streak));
    for (int game = 0; past[game]; game++) {
        if (kept[game] == '.')
            continue;
        db_run(db,
               "INSERT INTO matches (id, game, options, started_at, ended_at, kept_since, seats,"
               " variant, board) VALUES (? || '-' || ?, 'minesweeper', '{}', 0, 0, 0, 1, ?3, ?3)",
               AS_TEXT(past), AS_INT(game), AS_TEXT(BOARD));
        db_run(db,
               "INSERT INTO results (match, seat, player, at, rank, score, won, status, details)"
               " VALUES (?1 || '-' || ?2, 0, ?1, 0, 1, 9, ?3, ?4,"
               " json_object('won', json(iif(?3, 'true', 'false'))))",
               AS_TEXT(past), AS_INT(game), AS_INT(is_win(past[game])),
               AS_TEXT(is_struck(past[game]) ? "struck" : "ranked"));
    }
}

static void upgrade(struct rig *rig, struct db *db) {
    db_script(db, "COMMIT");
    assert_false(db_failed(db));
    db_close(db);
    struct refusal why;
    assert_true(rig_open(rig, &why));
}

static void test_an_upgrade_uncounts_what_a_release_struck(void **state) {
    struct rig *rig = *state;
    struct db *db = begin_release(rig);
    char past[GAMES + 1], later[GAMES + 2];
    for (int i = 0; i < PASTS; i++) {
        write_past(i, past);
        add_released_past(db, past, past);
    }
    upgrade(rig, db);
    for (int i = 0; i < PASTS; i++) {
        write_past(i, past);
        assert_totals(rig, past, count(past, false));
        play(rig, past, GAMES, true);
        if (!is_struck(past[1]))
            strike(rig, past, 1);
        snprintf(later, sizeof later, "%cx%sw", past[0], past + 2);
        assert_totals(rig, past, count(later, false));
    }
}

static void test_an_upgrade_keeps_the_streaks_of_a_pruned_past(void **state) {
    struct rig *rig = *state;
    static const char *const pasts[][2] = {{"wwwlw", "....."},       {"wwl", "ww."},
                                           {"wlwwlwlw", "w.ww.w.w"}, {"wwwwlwxw", ".w...wxw"},
                                           {"wlwwxlw", "..wwxlw"},   {"wwwwxw", "....xw"},
                                           {"xxl", "xx."},           {"wwwlwow", ".....ow"}};
    static const struct totals expected[] = {
        {5, 4, 1, 3},
        {3, 2, 0, 2},
        {8, 5, 1, 2},
        {7, 6, 2, 4},
        {6, 4, 1, 2},
        {5, 5, 5, 5},
        {1, 0, 0, 0},
        /* Nothing tells that a win came before the struck loss. */
        {6, 5, 1, 3}};
    struct db *db = begin_release(rig);
    for (size_t i = 0; i < COUNT_OF(pasts); i++)
        add_released_past(db, pasts[i][0], pasts[i][1]);
    upgrade(rig, db);
    for (size_t i = 0; i < COUNT_OF(pasts); i++)
        assert_totals(rig, pasts[i][0], expected[i]);
}

static void assert_daily_streaks(struct rig *rig, const char *player, int streak, int best) {
    rig_commit(rig);
    const json_t *status = rig_query(
        rig, "daily_status", "{'board':'daily','player':'%s','at':%" PRId64 "}", player, DAY(0));
    assert_int_at(status, "streak", streak);
    assert_int_at(status, "best_streak", best);
}

static void test_a_struck_daily_is_a_day_not_cleared(void **state) {
    struct rig *rig = *state;
    struct db *db = begin_release(rig);
    add_released_past(db, "wxw", "wxw");
    db_run(
        db,
        "INSERT INTO daily_attempts SELECT player, 'daily', ? - 2 + substr(match, 5), match, 1, 9"
        " FROM results",
        AS_INT(DAY(0) / DAY_MS));
    upgrade(rig, db);
    assert_daily_streaks(rig, "wxw", 1, 1);

    add_account(rig, "mina");
    veteran_add_dailies(rig, "mina", "daily", 4, DAY(0));
    strike(rig, "mina", 1);
    assert_daily_streaks(rig, "mina", 1, 2);
    assert_totals(rig, "mina", count("www", false));
}

static void test_a_deleted_players_streaks_go_in_slices(void **state) {
    struct rig *rig = *state;
    add_guest(rig, "mina");
    for (int game = 0; game < 500; game++)
        play(rig, "mina", game, game % 2);
    rig_write(rig, "delete_player", "{'player':'mina','at':%" PRId64 "}", DAY(0));
    assert_in_range(rig_number(rig, "SELECT count(*) FROM streaks"), 1, 249);
    prune_at(rig, DAY(0), 0);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM streaks"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_a_struck_result_counts_as_never_played),
        RIG_TEST(test_an_upgrade_uncounts_what_a_release_struck),
        RIG_TEST(test_an_upgrade_keeps_the_streaks_of_a_pruned_past),
        RIG_TEST(test_a_struck_daily_is_a_day_not_cleared),
        RIG_TEST(test_a_deleted_players_streaks_go_in_slices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
