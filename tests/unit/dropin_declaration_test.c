/* What a script declares becomes a game, or a message that says what to mend, and where. */
#include "dropin/scripted.h"
#include "support/check.h"

#include <sodium.h>

/* `more` is on line 7, and replaces what comes before it. */
static struct game *compile_with(const char *more, struct refusal *why) {
    struct buffer rules = {0};
    buffer_printf(&rules,
                  "\xEF\xBB\xBF-- title = 1, {\r\nlocal title, color = 'x = {', 2\r\nreturn {\r\n"
                  "%s\r\n%s\r\n%s\r\n%s\r\n}\r\n",
                  strstr(more, "seats") ? "" : "seats = { min = 1, max = 3 },",
                  strstr(more, "moves") ? "" : "moves = { pass = { play = print } },",
                  "setup = function() return { title = 1 } end, view = print, result = print,",
                  more);
    struct game *game = scripted_compile(buffer_text(&rules), why);
    buffer_free(&rules);
    return game;
}

#define FIELDS(fields) "moves = { go = { play = print, fields = {\n" fields " } } }"

static void a_mistake_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"title = = 1", "7: unexpected symbol near '='"},
        {"\ntitel = 'A'", "8: titel is not known; did you mean \"title\"?"},
        {"banana = 1", "7: banana is not known; the keys here are seats, setup, moves"},
        {"print", "3: the game has a value with no name"},
        {"title = 5", "7: title must be a text in quotes, but is a number"},
        {"title = { en = 'A',\nkr = 'B' }", "8: title.kr is not known; did you mean \"ko\"?"},
        {"title = ('a'):rep(41)", "7: title must be a text of 1 to 40 characters"},
        {"title = '\xB0\xA1'", "7: the file is not UTF-8 text"},
        {"color = 'red'", "7: color must be a colour such as"},
        {"seats = nil", "3: the game must have \"seats\", as in: seats = 2"},
        {"seats = 33", "7: seats must be a whole number from 1 to 32"},
        {"seats = '2'", "7: seats must be a number, or a table such as"},
        {"seats = { min = 3, max = 2 }", "7: seats.max must be a whole number from 3 to 32"},
        {"seats = 2, records = 'highest'", "7: records are of one player's scores"},
        {"records = true", "7: records must be \"highest\" or \"lowest\""},
        {"timeout = 30", "7: timeout must be a function, but is a number"},
        {"imagine = print", "7: imagine is for bots that search"},
        {"options = { size = 3 }", "7: options must be a list such as"},
        {"options = { { name = 'a', default = true },\n{ name = 'b' } }",
         "8: options[2] needs min and max, or choices"},
        {"options = { { name = 'a', min = 1, max = 3,\ndefault = 4 } }",
         "8: options[1].default must be a whole number from 1 to 3"},
        {"options = { { name = 'a', choices = { 'x' }, default = 'y' } }",
         "7: options[1].default must be one of the choices"},
        {"options = { { name = 'a', default = true }, { name = 'A', default = true } }",
         "7: options[2].name repeats \"a\""},
        {"moves = {}", "7: moves must have from 1 to 32 moves"},
        {"moves = {\nchat = { play = print } }",
         "8: moves.chat needs another name, since \"chat\" is a command of the server"},
        {"moves = {\n['@x'] = { play = print } }", "8: moves.@x must be named with"},
        {"moves = { go = function() end }", "7: moves.go must be a table such as { play ="},
        {"moves = { go = {} }", "7: moves.go must have \"play\""},
        {"moves = { go = { play = print,\nfeilds = {} } }",
         "8: moves.go.feilds is not known; did you mean \"fields\"?"},
        {FIELDS("id = number(1, 2)"), "8: moves.go.fields.id needs another name"},
        {FIELDS("x = 'number'"), "8: moves.go.fields.x must be number(min, max), choice("},
        {FIELDS("x = integer(1, 2)"), "8: attempt to call a nil value (global 'integer')"},
        {FIELDS("x = number(2, 1)"), "8: moves.go.fields.x needs whole numbers"},
        {FIELDS("x = choice('a', 'A')"), "8: moves.go.fields.x[2] repeats \"a\""},
        {FIELDS("x = choice(1, 2)"), "8: moves.go.fields.x[1] must be a text in quotes"},
        {FIELDS("x = text()"), "8: moves.go.fields.x needs its greatest length"},
        {FIELDS("x = text(300), y = text(300)"), "8: moves.go.fields.y brings this move's texts"},
        {FIELDS("x = list(text(3), 2)"), "8: moves.go.fields.x can list only numbers"},
        {FIELDS("x = list(number(1, 2), 64), y = text(1)"),
         "8: moves.go.fields.x needs its greatest length, up to 63"},
        {FIELDS("x = optional(list(number(1, 2), 2))"),
         "8: moves.go.fields.x can be optional only"},
        {FIELDS("x = list(number(1, 2), 2), y = list(number(1, 2), 2)"),
         "8: moves.go.fields.y is a second list"},
    };
    int failures = 0;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct refusal why;
        const char *file = "test/rules.lua:", *wanted = cases[i][1];
        assert_null(compile_with(cases[i][0], &why));
        if (strstr(why.message, file) != why.message ||
            strstr(why.message, wanted) != why.message + strlen(file)) {
            print_error("wanted %s, but got %s\n", wanted, why.message);
            failures++;
        }
    }
    assert_int_equal(failures, 0);
    struct refusal why;
    assert_null(scripted_compile("", &why));
    assert_non_null(strstr(why.message, "1: the game must be a table that the script returns"));
}

static struct game *compile_whole_game(void) {
    struct refusal why;
    struct game *game = compile_with("title = { ko = '시험' }, pitch = 'Try it.', color = '#abc', "
                                     "records = 'lowest', options = {"
                                     "{ name = 'seconds', label = { en = 'Time', ko = '시간' }, "
                                     "min = 0, max = 60, in_events = 30 },"
                                     "{ name = 'wild', default = true }, { name = 'size', choices "
                                     "= { 's', 'l' }, default = 'l' } },"
                                     "moves = { say = { play = print, fields = { a = "
                                     "list(number(1, 6), 5), c = optional(text(9)),"
                                     "b = choice({ 'x', 'y' }) } }, pass = { play = print } }",
                                     &why);
    assert_non_null(game);
    return game;
}

static void a_declaration_makes_the_card_and_the_boards(void **state) {
    (void)state;
    struct game *game = compile_whole_game();
    assert_string_equal(game->title, "시험");
    assert_string_equal(game->boards[0].id, "test");
    assert_string_equal(game->boards[1].id, "test-lowest");
    assert_int_equal(game->boards[1].order, LOWER_WINS);
    assert_null(game->bot);
    assert_string_equal(
        game->card,
        "{\"pitch\":\"Try it.\",\"korean_pitch\":\"Try it.\",\"color\":\"#abc\",\"options\":["
        "{\"name\":\"seconds\",\"label\":\"Time\",\"korean_label\":\"시간\",\"default\":0,\"min\":"
        "0,"
        "\"max\":60,\"in_events\":30},{\"name\":\"wild\",\"default\":true},"
        "{\"name\":\"size\",\"default\":\"l\",\"choices\":[\"s\",\"l\"]}],"
        "\"moves\":{\"pass\":{},\"say\":{\"b\":{\"choices\":[\"x\",\"y\"]},"
        "\"c\":{\"text_max\":9,\"optional\":true},\"a\":{\"min\":1,\"max\":6,\"list_max\":5}}},"
        "\"rounds\":{\"party\":{\"seconds\":30},\"duel\":{\"seconds\":30}}}");
    game->release(game);
}

static void records_count_only_under_default_options(void **state) {
    (void)state;
    struct game *game = compile_whole_game();
    struct game_terms terms = {0};
    struct refusal why;
    json_t *raw = json_pack("{s:s}", "size", "L");
    json_t *usual = json_pack("{s:i,s:b,s:s}", "seconds", 0, "wild", true, "size", "l");
    json_t *options = game->check_options(game, raw, &terms, &why);
    assert_true(json_equal(options, usual));
    assert_string_equal(terms.records, "test-lowest");

    game->turn_timers_on(game, options);
    assert_int_equal(json_integer_value(json_object_get(options, "seconds")), 30);
    json_decref(game->check_options(game, options, &terms, &why));
    assert_null(terms.records);
    assert_string_equal(terms.ratings, "test");

    json_object_set_new(raw, "seconds", json_integer(61));
    assert_null(game->check_options(game, raw, &terms, &why));
    assert_string_equal(why.field, "seconds");
    json_decref(raw);
    json_decref(usual);
    json_decref(options);
    game->release(game);
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(a_declaration_makes_the_card_and_the_boards),
        cmocka_unit_test(records_count_only_under_default_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
