/* Ranks, pages, periods and moderation. */
#include "base/rng.h"
#include "store/checks.h"

static const char *numbered(char text[16], char prefix, int number) {
    snprintf(text, 16, "%c%d", prefix, number);
    return text;
}

static const json_t *follow(struct rig *rig, const json_t *page, const char *direction, int limit) {
    return rig_query(rig, "leaderboard_page",
                     "{'board':'" BOARD "','at':%" PRId64 ",'limit':%d,'cursor':'%s'}", DAY(0),
                     limit, json_text_at(page, direction));
}

static void test_250_ties_in_pages_forward_and_back(void **state) {
    struct rig *rig = *state;
    char name[16];
    for (int i = 0; i < 252; i++) {
        add_guest(rig, numbered(name, 'p', i));
        finish_solo(rig, name, name, i == 0 ? 10 : i == 251 ? 30 : 20, DAY(0), RANKED);
    }
    const json_t *pages[3] = {read_board(rig, BOARD, DAY(0), "")};
    pages[1] = follow(rig, pages[0], "next", 100);
    pages[2] = follow(rig, pages[1], "next", 100);
    json_t *seen = json_object();
    for (size_t i = 0; i < 252; i++) {
        const json_t *row = json_array_get(rig_at(pages[i / 100], "rows"), i % 100);
        assert_int_at(row, "rank", i == 0 ? 1 : i == 251 ? 252 : 2);
        json_object_set_new(seen, text_at(row, "player.id"), json_true());
    }
    assert_int_equal(json_object_size(seen), 252);
    json_decref(seen);
    assert_size_at(pages[2], "rows", 52);
    assert_null_at(pages[2], "next");
    assert_null_at(pages[0], "previous");
    assert_true(json_equal(follow(rig, pages[2], "previous", 100), pages[1]));
    assert_true(json_equal(follow(rig, pages[1], "previous", 100), pages[0]));
}

enum { PLAYERS = 120 };

static void assert_ranks(const json_t *page, const int64_t *bests) {
    for (size_t i = 0; i < size_at(page, "rows"); i++) {
        const json_t *row = json_array_get(rig_at(page, "rows"), i);
        int64_t best = bests[strtol(text_at(row, "player.id") + 1, NULL, 10)], rank = 1;
        for (int other = 0; other < PLAYERS; other++)
            rank += bests[other] < best;
        assert_int_at(row, "score", best);
        assert_int_at(row, "rank", rank);
    }
}

static void test_ranks_equal_a_plain_count_for_scores_of_every_size(void **state) {
    struct rig *rig = *state;
    struct rng rng;
    rng_seed_number(&rng, 3);
    int64_t bests[PLAYERS];
    char name[16], match[16], fields[64];
    for (int i = 0; i < 3 * PLAYERS; i++) {
        int player = i % PLAYERS;
        int64_t score = rng_below(&rng, 2U << (player % 31));
        if (i < PLAYERS)
            add_guest(rig, numbered(name, 'p', player));
        bests[player] = i < PLAYERS || score < bests[player] ? score : bests[player];
        finish_solo(rig, numbered(match, 'm', i), numbered(name, 'p', player), score, DAY(0) + i,
                    RANKED);
    }
    rig_commit(rig);
    size_t rows = 0;
    const json_t *page = NULL;
    do {
        page = follow(rig, page, "next", 1 + (int)rng_below(&rng, 9));
        assert_ranks(page, bests);
        rows += size_at(page, "rows");
    } while (!is_null_at(page, "next"));
    assert_int_equal(rows, PLAYERS);
    for (int i = 0; i < PLAYERS; i++) {
        snprintf(fields, sizeof fields, "'around':'P%d','limit':7", i);
        page = read_board(rig, BOARD, DAY(0), fields);
        assert_size_at(page, "rows", 7);
        assert_ranks(page, bests);
        if (!is_null_at(page, "next") && !is_null_at(page, "previous"))
            assert_text_at(page, "rows.3.player.id", numbered(name, 'p', i));
    }
    page = read_board(rig, BOARD, DAY(0), "'players':['p90','P7','p7','nobody','p33']");
    assert_size_at(page, "rows", 3);
    assert_ranks(page, bests);
    assert_int_at(page, "total", PLAYERS);
}

static void test_a_higher_score_wins_where_the_board_says_so(void **state) {
    struct rig *rig = *state;
    add_guest(rig, "mina");
    add_guest(rig, "joon");
    const char *snake = "'variant':'snake','board':'snake'";
    finish_solo(rig, "a", "mina", 7, DAY(0), snake);
    finish_solo(rig, "b", "mina", 3, DAY(0), snake);
    finish_solo(rig, "c", "joon", 9, DAY(0), snake);
    const json_t *page = read_board(rig, "snake", DAY(0), "");
    assert_int_at(page, "rows.0.score", 9);
    assert_int_at(page, "rows.1.score", 7);
}

static void test_each_period_has_its_own_best(void **state) {
    struct rig *rig = *state;
    add_guest(rig, "mina");
    finish_solo(rig, "february", "mina", 10, DAY(-4), RANKED);
    finish_solo(rig, "sunday", "mina", 20, DAY(-2) - DAY_MS / 2 - 1, RANKED);
    finish_solo(rig, "monday", "mina", 30, DAY(-2) - DAY_MS / 2, RANKED);
    finish_solo(rig, "today", "mina", 40, DAY(0), RANKED);
    assert_text_at(read_board(rig, BOARD, DAY(0), ""), "rows.0.match", "february");
    assert_text_at(read_board(rig, BOARD, DAY(0), "'period':'month'"), "rows.0.match", "sunday");
    assert_text_at(read_board(rig, BOARD, DAY(0), "'period':'week'"), "rows.0.match", "monday");
    assert_text_at(read_board(rig, BOARD, DAY(0), "'period':'day'"), "rows.0.match", "today");
    assert_size_at(read_board(rig, BOARD, DAY(1), "'period':'day'"), "rows", 0);
}

static void test_a_standing_compares_with_the_best_before(void **state) {
    struct rig *rig = *state;
    add_guest(rig, "mina");
    finish_solo(rig, "first", "mina", 50, DAY(0), RANKED);
    finish_solo(rig, "better", "mina", 40, DAY(0), RANKED);
    finish_solo(rig, "better", "mina", 1, DAY(0), RANKED);
    finish_solo(rig, "hinted", "mina", 5, DAY(0), "'variant':'" BOARD "','unranked':'hint'");
    finish_solo(rig, "lost", "mina", -1, DAY(0), "'variant':'" BOARD "','unranked':'lost'");
    assert_null_at(read_match(rig, "first", DAY(0)), "results.0.standing.previous_best");
    const json_t *better = rig_at(read_match(rig, "better", DAY(0)), "results.0.standing");
    assert_int_at(better, "previous_best", 50);
    assert_int_at(better, "best", 40);
    assert_int_at(better, "rank", 1);
    assert_true(json_bool_at(better, "new_best"));
    const json_t *hinted = rig_at(read_match(rig, "hinted", DAY(0)), "results.0.standing");
    assert_text_at(hinted, "status", "unranked");
    assert_int_at(hinted, "previous_best", 40);
    assert_false(json_bool_at(hinted, "new_best"));
    const json_t *stats = rig_at(rig_query(rig, "player_profile", "{'player':'mina'}"), "stats.0");
    assert_int_at(stats, "played", 4);
    assert_int_at(stats, "won", 3);
    assert_int_at(stats, "streak", 0);
    assert_int_at(stats, "best_streak", 3);
}

static const json_t *judge(struct rig *rig, const char *operation, const char *match) {
    return rig_write(rig, operation, "{'match':'%s','at':%" PRId64 "}", match, DAY(0));
}

static void test_held_struck_and_banned_results_do_not_count(void **state) {
    struct rig *rig = *state;
    add_guest(rig, "mina");
    add_guest(rig, "joon");
    finish_solo(rig, "joons", "joon", 30, DAY(0), RANKED);
    finish_solo(rig, "fair", "mina", 50, DAY(0), RANKED);
    finish_solo(rig, "swift", "mina", 1, DAY(0), RANKED ",'held':true");
    assert_text_at(read_board(rig, BOARD, DAY(0), ""), "rows.0.match", "joons");
    assert_text_at(rig_query(rig, "list_held", "{}"), "held.0.match", "swift");
    assert_accepted(judge(rig, "approve_result", "swift"));
    assert_text_at(read_board(rig, BOARD, DAY(0), "'period':'day'"), "rows.0.match", "swift");
    assert_accepted(judge(rig, "strike_result", "swift"));
    assert_refused(judge(rig, "approve_result", "swift"), "not_held");
    assert_refused(judge(rig, "strike_result", "swift"), "not_counted");
    const json_t *fair = read_board(rig, BOARD, DAY(0), "'period':'week'");
    assert_text_at(fair, "rows.1.match", "fair");
    assert_int_at(fair, "rows.1.rank", 2);

    rig_send(rig, "set_banned", "{'player':'joon','banned':true,'at':%" PRId64 "}", DAY(0));
    const json_t *alone = read_board(rig, BOARD, DAY(0), "");
    assert_int_at(alone, "rows.0.rank", 1);
    assert_int_at(alone, "total", 1);
    rig_send(rig, "set_banned", "{'player':'joon','banned':false,'at':%" PRId64 "}", DAY(0));
    assert_true(json_equal(read_board(rig, BOARD, DAY(0), "'period':'week'"), fair));
}

static const json_t *finish_duel(struct rig *rig, const char *match, bool first_left, int64_t at) {
    rig_send(rig, "finish_match",
             "{'match':'%s','game':'auction','options':{},'started_at':0,'ended_at':%" PRId64
             ",'variant':'auction','ratings':'auction','results':["
             "{'seat':0,'player':{'id':'mina'},'rank':1,'score':9,'left':%s},"
             "{'seat':1,'player':{'id':'joon'},'rank':2,'score':1}]}",
             match, at, first_left ? "true" : "false");
    return rig_at(read_match(rig, match, at), "results.0.standing");
}

static void test_ratings_rank_a_leaver_last_and_limit_a_pair(void **state) {
    struct rig *rig = *state;
    char match[16];
    add_account(rig, "mina");
    add_account(rig, "joon");
    const json_t *left = finish_duel(rig, "left", true, DAY(0));
    assert_int_at(left, "rating_before", 1500);
    assert_int_at(left, "rating_after", 1338);
    assert_int_at(read_board(rig, "auction", DAY(0), ""), "rows.0.score", 1662);
    for (int i = 0; i < 4; i++) {
        const json_t *won = finish_duel(rig, numbered(match, 'm', i), false, DAY(0));
        assert_true(int_at(won, "rating_after") > int_at(won, "rating_before"));
    }
    assert_null_at(finish_duel(rig, "sixth", false, DAY(0)), "rating_after");
    const json_t *tomorrow = finish_duel(rig, "tomorrow", false, DAY(1));
    assert_int_at(read_board(rig, "auction", DAY(1), "'period':'day'"), "rows.0.score",
                  int_at(tomorrow, "rating_after"));
    assert_accepted(judge(rig, "strike_result", "tomorrow"));
    assert_int_at(read_board(rig, "auction", DAY(1), ""), "rows.0.score",
                  int_at(tomorrow, "rating_before"));
}

static void test_an_unrated_result_is_nobodys_rival(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    add_account(rig, "joon");
    add_account(rig, "away");
    rig_send(rig, "finish_match",
             "{'match':'m','game':'auction','options':{},'started_at':0,'ended_at':%" PRId64 ","
             "'ratings':'auction','results':[{'seat':0,'player':{'id':'mina'},'rank':1},"
             "{'seat':1,'player':{'id':'joon'},'rank':2},"
             "{'seat':2,'player':{'id':'away'},'rank':3,'unrated':true}]}",
             DAY(0));
    const json_t *board = read_board(rig, "auction", DAY(0), "");
    assert_size_at(board, "rows", 2);
    assert_int_at(board, "rows.0.score", 1662);
    assert_int_at(board, "rows.1.score", 1338);
    assert_int_equal(rig_number(rig, "SELECT count(rating_after) FROM results"), 2);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM meetings"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_250_ties_in_pages_forward_and_back),
        RIG_TEST(test_ranks_equal_a_plain_count_for_scores_of_every_size),
        RIG_TEST(test_a_higher_score_wins_where_the_board_says_so),
        RIG_TEST(test_each_period_has_its_own_best),
        RIG_TEST(test_a_standing_compares_with_the_best_before),
        RIG_TEST(test_held_struck_and_banned_results_do_not_count),
        RIG_TEST(test_ratings_rank_a_leaver_last_and_limit_a_pair),
        RIG_TEST(test_an_unrated_result_is_nobodys_rival),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
