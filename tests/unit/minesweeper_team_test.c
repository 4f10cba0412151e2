/* Solo, the daily and co-op. */
#include "base/alloc.h"
#include "minesweeper/session.h"

#define PLAY(...) assert_string_equal(session_move(&session, __VA_ARGS__), "ok")
#define REFUSE(code, ...) assert_string_equal(session_move(&session, __VA_ARGS__), code)

static void the_first_click_and_its_neighbours_are_safe(void **unused) {
    (void)unused;
    for (int cell = 0; cell < 12 * 8; cell++) {
        struct session session;
        session_start(&session, "{'width':4,'height':3,'mines':3}", 1, (uint64_t)cell);
        PLAY(0, MINES_CLICK, cell % 4, cell / 4 % 3);
        assert_int_equal(session.common->boards->shown[cell % 12], '0');
        int mines = 0;
        for (int at = 0; at < session.common->field.cells; at++)
            mines += session.common->field.mined[at];
        assert_int_equal(mines, 3);
        session_free(&session);
    }
}

static void a_click_on_a_flag_lays_no_mine_and_starts_no_clock(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'level':'extreme'}", 1, 1);
    PLAY(0, MINES_FLAG, 0, 0);
    PLAY(0, MINES_CLICK, 0, 0);
    PLAY(0, MINES_CHORD, 5, 5);
    assert_null(session_diff(&session, 0));
    assert_false(session.common->laid);
    session_wait(&session, 5000);
    assert_fields(session_view(&session, 0), "{'status':'ready','elapsed_ms':0}");
    PLAY(0, MINES_CLICK, 9, 9);
    assert_int_equal(session.common->boards->shown[9 * 30 + 9], '0');
    session_wait(&session, 60000);
    assert_fields(session_view(&session, 0), "{'status':'playing','elapsed_ms':60000}");
    session_free(&session);
}

static void a_misplaced_flag_loses_a_chord_and_is_shown(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'width':5,'height':2,'layout':[[0,0],[4,0],[4,1]]}", 1, 1);
    PLAY(0, MINES_CLICK, 1, 1);
    PLAY(0, MINES_FLAG, 0, 1);
    PLAY(0, MINES_FLAG, 4, 1);
    PLAY(0, MINES_CHORD, 1, 1);
    assert_fields(session_view(&session, 0), "{'status':'lost','board':['X102*','W102F']}");
    assert_string_equal(session_result(&session)->unranked, "lost");
    assert_fields(session_summary(&session),
                  "{'fatal':[0,0],'start':[1,1],'layout':[[0,0],[4,0],[4,1]]}");
    assert_fields(json_incref(session.result.seat[0].details),
                  "{'bbbv':2,'bbbv_done':1,'clicks':4,'mines_hit':1,'flags':2}");
    session_free(&session);
}

static void mark(struct session *session, int seat, int x, enum mines_mark kind) {
    struct move move = {.type = MINES_FLAG, .args = {x, 0, (int)kind}};
    assert_string_equal(session_play(session, seat, &move), "ok");
}

static void a_flood_opens_question_marks(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'width':6,'height':1,'layout':[[5,0]]}", 1, 1);
    mark(&session, 0, 1, MARK_QUESTION);
    mark(&session, 0, 3, MARK_FLAG);
    PLAY(0, MINES_CLICK, 0, 0);
    assert_fields(session_view(&session, 0), "{'board':['000F..']}");
    session_free(&session);
}

static void flags_win_only_when_they_are_exact(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'width':3,'height':1,'layout':[[1,0]],'flags_win':true}", 1, 1);
    PLAY(0, MINES_CLICK, 0, 0);
    PLAY(0, MINES_FLAG, 2, 0);
    PLAY(0, MINES_FLAG, 1, 0);
    assert_false(session_is_over(&session));
    PLAY(0, MINES_FLAG, 2, 0);
    assert_true(session_result(&session)->seat[0].won);
    session_free(&session);
}

static void flags_keep_their_owners(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'mode':'coop'}", 32, 1);
    mark(&session, 0, 6, MARK_FLAG);
    assert_int_equal(session.events.text.length, strlen("{'cells':[[6,0,'F']]"));
    mark(&session, 31, 4, MARK_FLAG);
    assert_fields(session_diff(&session, 0), "{'owners_0':'v'}");
    mark(&session, 0, 1, MARK_FLAG);
    assert_fields(session_diff(&session, 0), "{'owners_0':'0v'}");
    mark(&session, 2, 4, MARK_FLAG);
    assert_null(session_diff(&session, 0));
    mark(&session, 2, 4, MARK_QUESTION);
    assert_fields(session_diff(&session, 0), "{'cells':[[4,0,'?']],'owners_0':''}");
    session_free(&session);
}

static void a_team_shares_its_lives(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'mode':'coop','width':7,'height':1,'layout':[[0,0],[3,0],[5,0]]}", 2,
                  1);
    PLAY(0, MINES_CLICK, 0, 0);
    assert_fields(session_diff(&session, 1), "{'lives':2,'cells':[[0,0,'X']]}");
    PLAY(1, MINES_CLICK, 1, 0);
    PLAY(1, MINES_CHORD, 1, 0);
    assert_fields(session_diff(&session, 0), "{'cleared':[0,2],'cells':[[2,0,'1']]}");
    PLAY(0, MINES_FIRST_CLICK, 3, 0);
    assert_null(session_diff(&session, 0));
    PLAY(1, MINES_CLICK, 3, 0);
    assert_false(session_is_over(&session));
    PLAY(1, MINES_CLICK, 5, 0);
    assert_fields(session_diff(&session, 0), "{'lives':0,'status':'lost'}");
    session_free(&session);
}

static void a_pause_hides_the_board_and_stops_the_clock(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'width':4,'height':1,'layout':[[2,0]]}", 1, 1);
    REFUSE("not_started", 0, MINES_PAUSE, 0, 0);
    PLAY(0, MINES_CLICK, 0, 0);
    session_wait(&session, 700);
    PLAY(0, MINES_PAUSE, 0, 0);
    session_wait(&session, 9000);
    assert_fields(session_view(&session, VIEWER_SPECTATOR),
                  "{'status':'paused','board':['....'],'elapsed_ms':700}");
    REFUSE("paused", 0, MINES_CLICK, 3, 0);
    REFUSE("paused", 0, MINES_HINT, 0, 0);
    PLAY(0, MINES_RESUME, 0, 0);
    assert_fields(session_diff(&session, 0), "{'cells':[[0,0,'01']]}");
    session_clear_board(&session, 0, 50);
    assert_int_equal(session_result(&session)->seat[0].score, 750);
    session_free(&session);
}

static void invite(struct session *session) {
    json_t *shared = minesweeper_game.with_friends(session->options);
    struct game_input input = {.kind = INPUT_OPTIONS, .seat = -1, .body = shared};
    assert_string_equal(session_input(session, input), "ok");
    json_decref(shared);
}

static void help_of_any_kind_unranks_a_win(void **unused) {
    (void)unused;
    static const char *const reasons[] = {"", "hint", "paused", "not_solo"};
    for (size_t help = 0; help < COUNT_OF(reasons); help++) {
        struct session session;
        session_start(&session, "{'level':'classic'}", 1, 1);
        PLAY(0, MINES_CLICK, 3, 3);
        if (help == 1)
            PLAY(0, MINES_HINT, 0, 0);
        if (help >= 2)
            PLAY(0, MINES_PAUSE, 0, 0);
        if (help == 2)
            PLAY(0, MINES_RESUME, 0, 0);
        if (help == 3)
            invite(&session);
        session_clear_board(&session, 0, 300);
        const struct game_result *result = session_result(&session);
        assert_true(result->seat[0].won);
        assert_string_equal(result->unranked ? result->unranked : "", reasons[help]);
        assert_true(result->pace > 1 && result->pace < 4);
        session_free(&session);
    }
}

static const char *deal(struct session *session, const char *body) {
    json_t *parsed = quoted_json(body);
    const char *code =
        session_input(session, (struct game_input){.kind = INPUT_DEAL, .seat = -1, .body = parsed});
    json_decref(parsed);
    return code;
}

/* Plays on dealt mines, from a first click on the last cell. */
static const char *unranked_on(const char *options, const char *body) {
    struct session session;
    session_start(&session, options, 1, 1);
    assert_string_equal(deal(&session, body), "ok");
    int last = session.common->field.width - 1;
    struct move click = {.type = MINES_CLICK, .args = {last, last}};
    session_input(&session, (struct game_input){.kind = INPUT_MOVE, .move = &click});
    session_clear_board(&session, 0, 100);
    const struct game_result *result = session_result(&session);
    assert_true(result->seat[0].won && result->pace >= 0 && result->pace < 15);
    const char *unranked = result->unranked;
    session_free(&session);
    return unranked;
}

static void a_lucky_board_is_not_ranked(void **unused) {
    (void)unused;
    assert_string_equal(unranked_on("{}", "{'start':63,'mines':'ff30000000000000'}"),
                        "first_click");
    assert_null(unranked_on("{}", "{'start':63,'mines':'ef70000000000000'}"));
    assert_string_equal(unranked_on("{'level':'intermediate'}",
                                    "{'start':255,'mines':'efffffffff1000000000000000000000"
                                    "00000000000000000000000000000000'}"),
                        "low_bbbv");
}

static void a_damaged_deal_is_refused(void **unused) {
    (void)unused;
    static const char *const bodies[] = {
        "{}",
        "{'start':63,'mines':'ff3000000000000'}",
        "{'start':63,'mines':'ff70000000000000'}",
        "{'start':63,'mines':'ff3000000000000g'}",
        "{'start':64,'mines':'ff30000000000000'}",
        "{'hint':{}}",
    };
    struct session session;
    session_start(&session, "{}", 1, 1);
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        assert_string_equal(deal(&session, bodies[i]), "bad_input");
    assert_false(session.common->laid);
    session_free(&session);
}

static void a_lost_daily_gives_nothing_away(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'daily':true}", 1, 1);
    const struct player_board *board = session.common->boards;
    assert_true(board->opened >= 9);
    assert_null(minesweeper_game.with_friends(session.options));
    REFUSE("wrong_mode", 0, MINES_HINT, 0, 0);
    REFUSE("wrong_mode", 0, MINES_PAUSE, 0, 0);
    int mine = 0, safe = 0;
    while (!board->field->mined[mine])
        mine++;
    while (board->field->mined[safe] || !player_board_can_open(board, safe))
        safe++;
    PLAY(0, MINES_FLAG, safe % 16, safe / 16);
    session_wait(&session, 1234);
    PLAY(0, MINES_CLICK, mine % 16, mine / 16);
    assert_int_equal(session_result(&session)->seat[0].score, 1234);
    assert_null(memchr(board->shown, '*', 256));
    assert_int_equal(board->shown[safe], 'F');
    assert_null(json_object_get(session.result.summary, "layout"));
    assert_fields(json_incref(session.result.summary), "{'date':'2030-01-02'}");
    session_free(&session);
}

static void bots_clear_a_no_guess_board_without_a_scratch(void **unused) {
    (void)unused;
    struct session session;
    session_start(&session, "{'mode':'coop','level':'intermediate','no_guess':true}", 3, 1);
    PLAY(0, MINES_FLAG, 3, 3);
    assert_true(session_run_bots(&session, (enum bot_level[]){BOT_EASY, BOT_NORMAL, BOT_HARD}) >
                500);
    assert_fields(session_view(&session, 0), "{'status':'won','lives':3}");
    session_free(&session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_click_and_its_neighbours_are_safe),
        cmocka_unit_test(a_click_on_a_flag_lays_no_mine_and_starts_no_clock),
        cmocka_unit_test(a_misplaced_flag_loses_a_chord_and_is_shown),
        cmocka_unit_test(a_flood_opens_question_marks),
        cmocka_unit_test(flags_win_only_when_they_are_exact),
        cmocka_unit_test(flags_keep_their_owners),
        cmocka_unit_test(a_team_shares_its_lives),
        cmocka_unit_test(a_pause_hides_the_board_and_stops_the_clock),
        cmocka_unit_test(help_of_any_kind_unranks_a_win),
        cmocka_unit_test(a_lucky_board_is_not_ranked),
        cmocka_unit_test(a_damaged_deal_is_refused),
        cmocka_unit_test(a_lost_daily_gives_nothing_away),
        cmocka_unit_test(bots_clear_a_no_guess_board_without_a_scratch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
