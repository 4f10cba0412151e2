/* The race and the duel. */
#include "minesweeper/session.h"

#define PLAY(...) assert_string_equal(session_move(&session, __VA_ARGS__), "ok")
#define REFUSE(code, ...) assert_string_equal(session_move(&session, __VA_ARGS__), code)

static const char small_race[] = "{'mode':'race','width':4,'height':1,'layout':[[2,0]]}";

static void leave(struct session *session, int seat) {
    struct game_input input = {.kind = INPUT_LEAVE, .seat = seat};
    assert_string_equal(session_input(session, input), "ok");
}

static void racers_get_one_opening_after_the_countdown(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'mode':'race'}", 32, 1);
    session_wait(&session, 2999);
    assert_fields(session_view(&session, 0), "{'status':'countdown','starts_in_ms':1}");
    assert_int_equal(session.common->boards->opened, 0);
    REFUSE("not_started", 0, MINES_CLICK, 0, 0);
    session_wait(&session, 1);
    json_t *first = session_diff(&session, 0), *last = session_diff(&session, 31);
    assert_true(json_array_size(json_object_get(first, "cells")) >= 3);
    assert_true(json_equal(first, last));
    json_decref(last);
    assert_fields(first, "{'status':'playing','elapsed_ms':0}");
    assert_fields(session_diff(&session, VIEWER_SPECTATOR), "{'cells':[],'status':'playing'}");
    session_free(&session);
}

static void others_see_progress_and_no_cell(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, small_race, 2, 1);
    session_wait(&session, 3000);
    PLAY(1, MINES_CLICK, 0, 0);
    assert_fields(session_diff(&session, 0), "{'cells':[],'progress':[0,2]}");
    assert_fields(session_diff(&session, VIEWER_REPLAY), "{'cells':[[0,1,'01']]}");
    PLAY(1, MINES_FLAG, 2, 0);
    assert_null(session_diff(&session, 0));
    assert_fields(session_view(&session, VIEWER_SPECTATOR), "{'board':['....'],'boards':null}");
    assert_fields(session_view(&session, VIEWER_REPLAY), "{'board':['....','01F.']}");
    session_free(&session);
}

static void a_mine_freezes_for_five_seconds(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, small_race, 2, 1);
    session_wait(&session, 3000);
    PLAY(0, MINES_CLICK, 2, 0);
    assert_fields(session_diff(&session, 0), "{'frozen':[true,false],'frozen_ms':5000}");
    session_wait(&session, 4999);
    REFUSE("frozen", 0, MINES_CLICK, 0, 0);
    PLAY(1, MINES_CLICK, 0, 0);
    session_wait(&session, 1);
    assert_fields(session_diff(&session, 0), "{'frozen':[false,false],'frozen_ms':0}");
    PLAY(0, MINES_CLICK, 0, 0);
    session_free(&session);
}

static void stragglers_run_out_of_time_and_share_a_rank(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, small_race, 4, 1);
    session_wait(&session, 3000);
    session_clear_board(&session, 2, 1000);
    assert_fields(session_diff(&session, 0),
                  "{'finished':[null,null,2000,null],'ends_in_ms':30000}");
    REFUSE("finished", 2, MINES_FLAG, 2, 0);
    session_clear_board(&session, 1, 1000);
    PLAY(0, MINES_CLICK, 0, 0);
    session_wait(&session, 27999);
    assert_false(session_is_over(&session));
    session_wait(&session, 1);
    assert_fields(session_diff(&session, VIEWER_SPECTATOR),
                  "{'status':'over','boards':[['01*.'],['01*1'],['01*1'],['..*.']]}");
    const struct game_result *result = session_result(&session);
    static const int ranks[] = {3, 2, 1, 3}, scores[] = {32000, 4000, 2000, 32000};
    for (int seat = 0; seat < 4; seat++) {
        assert_int_equal(result->seat[seat].rank, ranks[seat]);
        assert_int_equal(result->seat[seat].score, scores[seat]);
        assert_int_equal(result->seat[seat].won, seat == 2);
    }
    session_free(&session);
}

static void a_race_waits_neither_for_leavers_nor_for_ever(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, small_race, 2, 1);
    leave(&session, 0);
    session_wait(&session, 3000);
    session_clear_board(&session, 1, 10);
    assert_true(session_result(&session)->seat[1].won);
    session_free(&session);

    session_start(&session, small_race, 2, 1);
    session_wait(&session, 607000);
    assert_false(session_result(&session)->seat[0].won);
    session_free(&session);
}

static int to_move(const struct session *session) {
    return __builtin_ctzll(minesweeper_game.waiting(session->state).to_move);
}

static const char small_duel[] =
    "{'mode':'duel','width':7,'height':1,'layout':[[0,0],[1,0],[6,0]]}";

static void a_mine_keeps_the_turn_and_a_majority_wins(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, small_duel, 2, 1);
    int first = to_move(&session), second = 1 - first;
    REFUSE("not_your_turn", second, MINES_CLICK, 0, 0);
    REFUSE("wrong_mode", first, MINES_FLAG, 0, 0);
    PLAY(first, MINES_CLICK, 0, 0);
    PLAY(first, MINES_CLICK, 0, 0);
    assert_null(session_diff(&session, 0));
    PLAY(first, MINES_CLICK, 3, 0);
    assert_fields(session_diff(&session, 0), "{'cells':[[2,0,'1001']]}");
    PLAY(second, MINES_CLICK, 1, 0);
    PLAY(second, MINES_CLICK, 6, 0);
    assert_fields(session_view(&session, 0), "{'board':['MM1001M'],'to_move':null}");
    assert_fields(session_view(&session, 0), first ? "{'owners_0':'1'}" : "{'owners_0':'011'}");
    const struct game_result *result = session_result(&session);
    assert_true(result->seat[second].won && !result->seat[first].won);
    assert_int_equal(result->seat[second].score, 2);
    assert_int_equal(result->seat[first].rank, 2);
    session_free(&session);
}

static void a_drawn_duel_shares_the_rank(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'mode':'duel','width':3,'height':1,'layout':[[0,0],[2,0]]}", 2, 1);
    for (int x = 0; x < 3; x++)
        PLAY(to_move(&session), MINES_CLICK, x, 0);
    for (int seat = 0; seat < 2; seat++) {
        assert_int_equal(session_result(&session)->seat[seat].rank, 1);
        assert_false(session.result.seat[seat].won);
    }
    session_free(&session);
}

static void three_missed_turns_or_leaving_lose_a_duel(void **unused) {
    (void)unused;
    for (int leaves = 0; leaves <= 1; leaves++) {
        struct session session;
        session_start(&session, small_duel, 2, 1);
        int leader = to_move(&session);
        PLAY(leader, MINES_CLICK, 0, 0);
        session_wait(&session, 30000);
        assert_int_equal(to_move(&session), 1 - leader);
        session_wait(&session, 4 * 30000 - 1);
        assert_false(session_is_over(&session));
        if (leaves)
            leave(&session, leader);
        else
            session_wait(&session, 1);
        assert_int_equal(session_result(&session)->seat[leader].rank, 2);
        assert_true(session.result.seat[1 - leader].won);
        assert_fields(json_incref(session.result.seat[leader].details),
                      leaves ? "{'forfeit':'left'}" : "{'forfeit':'time'}");
        session_free(&session);
    }
}

static void a_given_race_opens_its_start_and_counts_flags(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'mode':'race','width':4,'height':1,'layout':[[2,0]],'start':[0,0]}",
                  2, 1);
    session_wait(&session, 3000);
    assert_fields(session_view(&session, 1), "{'board':['01..'],'start':[0,0]}");
    PLAY(1, MINES_FLAG, 2, 0);
    for (int seat = 0; seat < 2; seat++)
        PLAY(seat, MINES_CLICK, 3, 0);
    assert_fields(json_incref(session_result(&session)->seat[0].details), "{'flags':0}");
    assert_fields(json_incref(session.result.seat[1].details), "{'flags':1}");
    session_free(&session);
}

static void either_seat_may_open_a_duel(void **unused) {
    (void)unused;
    int seconds = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct session session;
        session_start(&session, small_duel, 2, seed);
        seconds += to_move(&session);
        session_free(&session);
    }
    assert_in_range(seconds, 35, 65);
}

static int wins_of_stronger(const char *options, enum bot_level weaker, int matches) {
    int wins = 0;
    for (int match = 0; match < matches; match++) {
        struct session session;
        session_start(&session, options, 2, (uint64_t)match);
        assert_true(session_run_bots(&session, (enum bot_level[]){weaker, weaker + 1}) >= 250);
        wins += session_result(&session)->seat[1].won;
        session_free(&session);
    }
    return wins;
}

static void each_bot_level_beats_the_one_below(void **unused) {
    (void)unused;
    for (enum bot_level weaker = BOT_EASY; weaker < BOT_HARD; weaker++) {
        assert_in_range(wins_of_stronger("{'mode':'race'}", weaker, 10), 8, 10);
        assert_in_range(wins_of_stronger("{'mode':'duel'}", weaker, 40), 24, 40);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(racers_get_one_opening_after_the_countdown),
        cmocka_unit_test(others_see_progress_and_no_cell),
        cmocka_unit_test(a_mine_freezes_for_five_seconds),
        cmocka_unit_test(stragglers_run_out_of_time_and_share_a_rank),
        cmocka_unit_test(a_race_waits_neither_for_leavers_nor_for_ever),
        cmocka_unit_test(a_mine_keeps_the_turn_and_a_majority_wins),
        cmocka_unit_test(a_drawn_duel_shares_the_rank),
        cmocka_unit_test(three_missed_turns_or_leaving_lose_a_duel),
        cmocka_unit_test(a_given_race_opens_its_start_and_counts_flags),
        cmocka_unit_test(either_seat_may_open_a_duel),
        cmocka_unit_test(each_bot_level_beats_the_one_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
