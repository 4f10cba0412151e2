/* Each hostile script must end in the fault that is meant for it, at its own line. */
#include "dropin/hostile.h"
#include "support/check.h"

#include <sodium.h>
#include <stdio.h>

static bool ends_as_it_should(const struct hostile_case *hostile) {
    struct scripted table;
    hostile_open(&table, hostile);
    bool was_sound = !table.match->fault, was_played = hostile_play(&table);
    const char *fault = table.match->fault ? table.match->fault : "no fault";
    char place[32];
    snprintf(place, sizeof place, "test/rules.lua:%d: ",
             hostile->view     ? HOSTILE_VIEW_LINE
             : hostile->result ? HOSTILE_RESULT_LINE
                               : HOSTILE_PLAY_LINE);
    bool passed = was_sound && !was_played && table.match->wait.over &&
                  strncmp(fault, place, strlen(place)) == 0 && strstr(fault, hostile->fault) &&
                  !strstr(fault, "0x") && scripted_view(&table, 0)[0] == '{';
    if (!passed)
        print_error("%s: wanted %s... %s, but got %s\n", hostile->name, place, hostile->fault,
                    fault);
    scripted_close(&table);
    return passed;
}

static void hostile_rules_void_their_match(void **state) {
    (void)state;
    int failures = 0;
    for (const struct hostile_case *hostile = hostile_cases(); hostile->name; hostile++)
        failures += !ends_as_it_should(hostile);
    assert_int_equal(failures, 0);
}

static void assert_no_game(const char *rules, const char *message) {
    struct refusal why;
    assert_null(scripted_compile(rules, &why));
    if (!strstr(why.message, message))
        fail_msg("wanted %s, but got %s", message, why.message);
}

static void the_top_level_is_bounded_too(void **state) {
    (void)state;
    assert_no_game("\nwhile true do end", "test/rules.lua:2: the script ran too long");
    assert_no_game("local t while true do t = { t } end", "1: the rules use more memory");
    assert_no_game("return { seats = math.random(2) }",
                   "1: math.random cannot be used in the script");
    assert_no_game("\033Lua", "attempt to load a binary chunk");
    struct buffer deep = {0};
    buffer_append_text(&deep, "return ");
    for (int i = 0; i < 50000; i++)
        buffer_append_char(&deep, '{');
    assert_no_game(buffer_text(&deep), "test/rules.lua:1: ");
    while (deep.length < 300000)
        buffer_append_char(&deep, ' ');
    assert_no_game(buffer_text(&deep), "larger than 256 KB");
    buffer_free(&deep);
}

static void open_with(struct scripted *table, const char *functions) {
    struct buffer rules = {0};
    buffer_printf(
        &rules,
        "return { seats = 2, setup = function() return {} end, result = function() end, "
        "view = function() return {} end, moves = { go = { fields = { x = number(1, 3) }, "
        "play = function() end } },\n%s }",
        functions);
    scripted_open(table, buffer_text(&rules), 2);
    buffer_free(&rules);
}

static void assert_voided(struct scripted *table, const char *fault) {
    assert_non_null(table->match->fault);
    assert_non_null(strstr(table->match->fault, fault));
    assert_true(table->match->wait.over);
    scripted_close(table);
}

static void every_other_function_is_bounded(void **state) {
    (void)state;
    struct scripted table;
    open_with(&table, "setup = function() while true do end end");
    assert_voided(&table, ":2: setup ran too long");
    open_with(&table, "setup = function() end");
    assert_voided(&table, ":2: setup must return the state");
    open_with(&table, "setup = function() set_timer(1) end");
    assert_voided(&table, ":2: set_timer needs a timeout");
    open_with(&table, "progress = function() while true do end end");
    assert_voided(&table, ":2: progress ran too long");
    open_with(&table, "setup = function() set_timer(1) return {} end, "
                      "timeout = function() while true do end end");
    scripted_wake(&table);
    assert_voided(&table, ":2: timeout ran too long");
    open_with(&table, "leave = function() while true do end end");
    scripted_input(&table, (struct game_input){.kind = INPUT_LEAVE, .seat = 1});
    assert_voided(&table, ":2: leave ran too long");
}

static void a_bot_is_bounded_and_its_move_checked(void **state) {
    (void)state;
    static const char *const bots[][2] = {
        {"bot = function() while true do end end", ":2: bot ran too long"},
        {"bot = function() local t while true do t = { t } end end",
         ":2: the rules use more memory"},
        {"bot = function() return { type = 'fly' } end", ":2: bot gave a move of type \"fly\""},
        {"bot = function() return { type = 'go' } end", "\"x\" is missing"},
        {"bot = function() return { type = 'go', x = 4 } end", "\"x\" is not one that"},
        {"legal = function() return { type = 'go', x = 1 } end", ":2: legal must return a list"},
        {"legal = function() return { 1 } end", ":2: legal must give a move as a table"},
    };
    for (size_t i = 0; i < sizeof bots / sizeof *bots; i++) {
        struct scripted table;
        struct bot_move choice;
        struct rng rng;
        rng_seed_number(&rng, 1);
        open_with(&table, bots[i][0]);
        assert_false(scripted_ask_bot(&table, 0, &rng, &choice));
        if (!strstr(choice.fault, bots[i][1]))
            fail_msg("wanted %s, but got %s", bots[i][1], choice.fault);
        scripted_close(&table);
    }
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hostile_rules_void_their_match),
        cmocka_unit_test(the_top_level_is_bounded_too),
        cmocka_unit_test(every_other_function_is_bounded),
        cmocka_unit_test(a_bot_is_bounded_and_its_move_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
