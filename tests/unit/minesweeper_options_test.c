#include "base/alloc.h"
#include "minesweeper/session.h"

#include <stdlib.h>

static json_t *check(const char *options, struct game_terms *terms, struct refusal *why) {
    json_t *raw = quoted_json(options);
    json_t *canonical = minesweeper_game.check_options(&minesweeper_game, raw, terms, why);
    json_decref(raw);
    return canonical;
}

static void bad_options_are_refused_by_name(void **unused) {
    (void)unused;
    static const struct {
        const char *options, *code, *field;
        int limit;
    } cases[] = {
        {"{'width':5,'height':5,'mines':21}", "too_many_mines", "mines", 8},
        {"{'width':3,'height':3,'mines':3}", "too_many_mines", "mines", 0},
        {"{'width':4,'height':3,'mines':4}", "too_many_mines", "mines", 3},
        {"{'width':100,'height':100,'mines':3334}", "too_many_mines", "mines", 3333},
        {"{'width':9,'height':9,'mines':4294967297}", "too_many_mines", "mines", 27},
        {"{'width':101,'height':9,'mines':9}", "out_of_range", "width", 100},
        {"{'width':9,'height':9,'mines':0}", "out_of_range", "mines", -1},
        {"{'width':9,'height':9}", "missing_field", "mines", -1},
        {"{'level':'custom'}", "missing_field", "width", -1},
        {"{'level':'hard'}", "bad_field", "level", -1},
        {"{'no_guess':1}", "bad_field", "no_guess", -1},
        {"{'seed':1}", "unknown_field", "seed", -1},
        {"{'layout':[[0,0]]}", "missing_field", "width", -1},
        {"{'width':2,'height':1,'layout':[[0,0],[1,0]]}", "bad_layout", "layout", -1},
        {"{'width':3,'height':1,'layout':[[0,0],[0,0]]}", "bad_layout", "layout", -1},
        {"{'width':3,'height':1,'layout':[[0,1]]}", "bad_layout", "layout", -1},
        {"{'width':3,'height':1,'layout':[[0,0,0]]}", "bad_layout", "layout", -1},
        {"{'width':3,'height':1,'layout':'0,0'}", "bad_field", "layout", -1},
        {"{'width':3,'height':1,'layout':'AQ'}", "bad_field", "layout", -1},
        {"{'width':3,'height':1,'layout':{}}", "bad_field", "layout", -1},
        {"{'width':9,'height':1,'layout':{'bitmap':'AQ'}}", "bad_field", "layout", -1},
        {"{'width':3,'height':1,'layout':{'bitmap':'Bw'}}", "bad_layout", "layout", -1},
        {"{'width':3,'height':1,'layout':[],'mines':1}", "conflicting_options", "mines", -1},
        {"{'width':3,'height':1,'layout':[],'no_guess':true}", "conflicting_options", "no_guess",
         -1},
        {"{'width':3,'height':1,'layout':{'bitmap':'AQ','open':'Ag'}}", "unknown_field", "open",
         -1},
        {"{'width':3,'height':1,'layout':{'bitmap':'AQ','known':[]}}", "bad_field", "layout", -1},
        {"{'width':3,'height':1,'layout':{'bitmap':'AQ','known':'AQ'}}", "bad_layout", "layout",
         -1},
        {"{'width':3,'height':1,'layout':{'bitmap':'AQ','known':'Bg'}}", "bad_layout", "layout",
         -1},
        {"{'mode':'race','width':3,'height':1,'layout':{'bitmap':'AQ','known':'Ag'}}",
         "conflicting_options", "layout", -1},
        {"{'width':3,'height':1,'layout':[[0,0]],'start':[0,0]}", "bad_layout", "start", -1},
        {"{'width':3,'height':1,'layout':[[0,0]],'start':[3,0]}", "bad_field", "start", -1},
        {"{'width':3,'height':1,'layout':[[0,0]],'start':'1-0'}", "bad_field", "start", -1},
        {"{'mode':'duel','width':3,'height':1,'layout':[],'start':[1,0]}", "conflicting_options",
         "start", -1},
        {"{'start':[1,0]}", "conflicting_options", "start", -1},
        {"{'was_no_guess':true}", "conflicting_options", "was_no_guess", -1},
        {"{'daily':true,'level':'beginner'}", "conflicting_options", "level", -1},
        {"{'daily':true,'mode':'coop'}", "conflicting_options", "mode", -1},
        {"{'lives':5}", "conflicting_options", "lives", -1},
        {"{'mode':'duel','no_guess':true}", "conflicting_options", "no_guess", -1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game_terms terms = {0};
        struct refusal why;
        assert_null(check(cases[i].options, &terms, &why));
        assert_string_equal(why.code, cases[i].code);
        assert_string_equal(why.field, cases[i].field);
        if (cases[i].limit >= 0) {
            assert_true(why.has_limit);
            assert_int_equal(why.limit, cases[i].limit);
        }
    }
}

static void only_standard_games_have_a_leaderboard(void **unused) {
    (void)unused;
    static const struct {
        const char *options, *records, *ratings;
    } cases[] = {
        {"{}", "minesweeper-beginner", ""},
        {"{'level':' Extreme '}", "minesweeper-extreme", ""},
        {"{'level':'classic','no_guess':true}", "minesweeper-classic-noguess", ""},
        {"{'daily':true}", "minesweeper-daily", ""},
        {"{'flags_win':true}", "", ""},
        {"{'level':'expert','width':8,'height':8,'mines':10}", "", ""},
        {"{'level':'beginner','width':1,'height':1,'layout':[]}", "", ""},
        {"{'mode':'coop'}", "", ""},
        {"{'mode':'race'}", "", "minesweeper-race"},
        {"{'mode':'race','no_guess':false}", "", ""},
        {"{'mode':'duel'}", "", "minesweeper-duel"},
        {"{'mode':'duel','turn_seconds':5}", "", ""},
        {"{'mode':'duel','level':'intermediate'}", "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game_terms terms = {0};
        struct refusal why;
        json_t *canonical = check(cases[i].options, &terms, &why);
        assert_non_null(canonical);
        json_t *again = minesweeper_game.check_options(&minesweeper_game, canonical, &terms, &why);
        assert_true(json_equal(canonical, again));
        assert_string_equal(terms.records ? terms.records : "", cases[i].records);
        assert_string_equal(terms.ratings ? terms.ratings : "", cases[i].ratings);
        json_decref(canonical);
        json_decref(again);
    }
}

static void levels_have_their_sizes(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"{}", "{'width':8,'height':8,'mines':10}"},
        {"{'level':'intermediate'}", "{'width':16,'height':16,'mines':40}"},
        {"{'level':'expert'}", "{'width':32,'height':16,'mines':100}"},
        {"{'level':'classic'}", "{'width':30,'height':16,'mines':99}"},
        {"{'level':'extreme'}", "{'width':30,'height':24,'mines':180}"},
        {"{'mode':'duel'}", "{'width':16,'height':16,'mines':51,'target':26}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct session session;
        session_start(&session, cases[i][0], strstr(cases[i][0], "duel") ? 2 : 1, 1);
        assert_fields(session_view(&session, 0), cases[i][1]);
        session_free(&session);
    }
}

static void both_stored_forms_of_a_summary_are_written_alike(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {
        {"{'width':11,'height':1,'layout':{'bitmap':'AQQ'},'start':null}",
         "{'width':11,'height':1,'layout':[[0,0],[10,0]],'start':null}"},
        {"{'width':1,'height':1,'layout':{'bitmap':'AA'}}", "{'width':1,'height':1,'layout':[]}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *packed = quoted_json(cases[i][0]), *listed = quoted_json(cases[i][1]);
        char *expected = json_dumps(listed, JSON_COMPACT);
        for (int form = 0; form < 2; form++) {
            struct buffer text = {0};
            game_write_summary(&minesweeper_game, form ? listed : packed, NULL, &text);
            assert_string_equal(buffer_text(&text), expected);
            buffer_free(&text);
        }
        free(expected);
        json_decref(packed);
        json_decref(listed);
    }
}

static void a_large_layout_is_kept_in_under_2_kb(void **unused) {
    (void)unused;
    struct buffer options = {0};
    buffer_append_text(&options, "{'width':100,'height':100,'layout':[[0,0]");
    for (int cell = 1; cell < 8000; cell++)
        buffer_printf(&options, ",[%d,%d]", cell % 100, cell / 100);
    buffer_append_text(&options, "]}");
    struct session session;
    session_start(&session, buffer_text(&options), 1, 1);
    session_move(&session, 0, MINES_CLICK, 0, 0);
    assert_in_range(json_dumpb(session.options, NULL, 0, JSON_COMPACT), 1, 2000);
    assert_in_range(json_dumpb(session_result(&session)->summary, NULL, 0, JSON_COMPACT), 1, 2000);
    session_free(&session);
    buffer_free(&options);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_options_are_refused_by_name),
        cmocka_unit_test(only_standard_games_have_a_leaderboard),
        cmocka_unit_test(both_stored_forms_of_a_summary_are_written_alike),
        cmocka_unit_test(a_large_layout_is_kept_in_under_2_kb),
        cmocka_unit_test(levels_have_their_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
