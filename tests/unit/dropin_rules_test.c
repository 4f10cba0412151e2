/* What a drop-in's rules can rely on: refusals undone, views, timers, results, leaving and bots. */
#include "dropin/scripted.h"
#include "support/check.h"

#include <sodium.h>
#include <stdlib.h>

#define GO "{'type':'go'}"
#define SPOIL "{'type':'spoil'}"

/* `parts` replaces any of these. */
static void open_with(struct scripted *table, int seats, const char *top, const char *parts) {
    struct buffer rules = {0};
    buffer_printf(&rules,
                  "%s return { seats = { min = 1, max = 4 }, setup = function() return {} end, "
                  "moves = { go = { play = function(state) state.gone = true end } }, "
                  "view = function(state) return state end, result = function() end, %s }",
                  top, parts);
    scripted_open(table, buffer_text(&rules), seats);
    buffer_free(&rules);
    assert_null(table->match->fault);
}

static void open_spoilable(struct scripted *table) {
    open_with(
        table, 2, "local calls, kept = 0, { 1 } total = 0",
        "timeout = function() end, moves = {"
        "go = { play = function(state) calls, total = calls + 1, total + 1 "
        "  state.draw, state.seen = math.random(1 << 40), { calls, total, #kept, ('a'):upper() }"
        "  if calls == 1 then set_timer(5) end end },"
        "spoil = { play = function(state) calls, total, state.draw, state.junk = 9, 9, 9, {} "
        "  for i = 1, 5000 do kept[i] = {} end shuffle(kept) set_timer(60) string.upper = nil "
        "  local guard <close> = setmetatable({}, { __close = function() error('ran') end }) "
        "  xpcall(refuse, error, 'too_late', 'Not now') state.caught = true end } }");
}

static void a_refusal_undoes_state_globals_upvalues_draws_and_timer(void **state) {
    (void)state;
    struct scripted plain, spoilt;
    open_spoilable(&plain);
    open_spoilable(&spoilt);
    for (int i = 0; i < 3; i++) {
        assert_false(scripted_move(&spoilt, 0, SPOIL));
        assert_string_equal(spoilt.why.code, "too_late");
        assert_string_equal(spoilt.why.message, "Not now");
        assert_null(scripted_diff(&spoilt, 0));
        assert_true(scripted_move(&plain, 0, GO) && scripted_move(&spoilt, 0, GO));
        assert_string_equal(scripted_view(&spoilt, 0), scripted_view(&plain, 0));
        assert_int_equal(spoilt.step.events.work, plain.step.events.work);
        assert_int_equal(spoilt.match->wait.wake_at, 5000);
    }
    assert_non_null(strstr(scripted_view(&spoilt, 0), "'seen':[3,3,1,'A']}"));
    assert_memory_equal(&plain.match->rng, &spoilt.match->rng, sizeof plain.match->rng);
    scripted_close(&plain);
    scripted_close(&spoilt);
}

static void a_sentence_serves_as_a_refusal(void **state) {
    (void)state;
    struct scripted table;
    open_with(&table, 2, "", "moves = { go = { play = function() refuse('Not there!') end } }");
    assert_false(scripted_move(&table, 0, GO));
    assert_string_equal(table.why.code, "illegal_move");
    assert_string_equal(table.why.message, "Not there!");
    scripted_close(&table);
}

static void what_only_reads_changes_nothing(void **state) {
    (void)state;
    struct scripted table;
    open_with(
        &table, 2, "local n = 0",
        "result = function(state) n, state.a = n + 1, 1 end, progress = function() n = n + 1 end,"
        "bot = function() end,"
        "view = function(state, seat) n, state.b = n + 1, (state.b or 0) + 1 "
        "  return { n = n, a = state.a, b = state.b } end");
    struct bot_move choice;
    struct rng rng;
    rng_seed_number(&rng, 1);
    assert_false(scripted_ask_bot(&table, 0, &rng, &choice));
    assert_true(scripted_move(&table, 0, GO));
    for (int viewer = 0; viewer < VIEWER_COUNT; viewer++)
        assert_string_equal(scripted_view(&table, viewer), "{'b':1,'n':1}");
    scripted_close(&table);
}

static void values_become_json(void **state) {
    (void)state;
    struct scripted table;
    open_with(&table, 1, "",
              "view = function() return { list = { 1, 2.0, -0.1, 1e300, false }, seats = { [0] = "
              "'a', 'b' },"
              "none = {}, holes = { [1] = 1, [3] = 3, [10] = 0 }, mixed = { 1, z = { {} }, a = "
              "'한\\n\\\\' } } end");
    assert_string_equal(
        scripted_view(&table, 0),
        "{'holes':{'1':1,'3':3,'10':0},'list':[1,2,-0.1,1e+300,false],"
        "'mixed':{'1':1,'a':'한\\u000a\\\\','z':[[]]},'none':[],'seats':['a','b']}");
    scripted_close(&table);
}

static void each_viewer_gets_only_its_own_changes(void **state) {
    (void)state;
    struct scripted table;
    open_with(&table, 3, "",
              "setup = function() return { note = 'hi', own = {} } end, moves = {"
              "go = { play = function(state, seat) state.own[seat], state.note = seat, nil end },"
              "spoil = { play = function(state) state.secret = 1 end } },"
              "view = function(state, seat) return { note = state.note, own = state.own[seat], "
              "same = 1 } end");
    assert_true(scripted_move(&table, 1, GO));
    assert_int_equal(table.step.events.count, 2);
    assert_string_equal(scripted_diff(&table, 1), "{'note':null,'own':1}");
    assert_string_equal(scripted_diff(&table, 0), "{'note':null}");
    assert_string_equal(scripted_diff(&table, VIEWER_REPLAY), "{'note':null}");
    assert_string_equal(scripted_view(&table, VIEWER_SPECTATOR), "{'note':null,'same':1}");
    assert_true(scripted_move(&table, 2, SPOIL));
    assert_string_equal(scripted_diff(&table, 2), "{}");
    assert_null(scripted_diff(&table, 1));
    assert_null(scripted_diff(&table, VIEWER_SPECTATOR));
    scripted_close(&table);
}

static void moves_bring_their_fields_and_wait_their_turn(void **state) {
    (void)state;
    struct scripted table;
    open_with(&table, 3, "",
              "setup = function() return { to_move = { 0, 2 } } end, moves = {"
              "go = { fields = { cards = list(number(0, 9), 3), suit = choice('red', '파랑'), n = "
              "optional(number(1, 2)),"
              "  word = text(5) }, play = function(state, _, move) state.move, state.to_move = "
              "move, 1 end },"
              "spoil = { any_time = true, play = function() end } }");
    const char *move = "{'type':'go','cards':[4,0],'suit':'RED','word':' 가  b '}";
    assert_false(scripted_move(&table, 1, move));
    assert_string_equal(table.why.code, "not_your_turn");
    assert_true(scripted_move(&table, 1, SPOIL));
    assert_true(scripted_move(&table, 2, move));
    assert_string_equal(
        scripted_view(&table, 0),
        "{'move':{'cards':[4,0],'suit':'red','type':'go','word':'가 b'},'to_move':1}");
    assert_int_equal(table.match->wait.to_move, AUDIENCE_OF(1));
    scripted_close(&table);
}

static void a_timer_counts_down_and_starts_afresh_after_downtime(void **state) {
    (void)state;
    struct scripted table;
    open_with(&table, 2, "",
              "setup = function() set_timer(2.5) return {} end, timeout = function(state) "
              "state.late = true end,"
              "view = function(state) return { left_ms = time_left(), gone = state.gone, late = "
              "state.late } end");
    table.now = 1000;
    assert_string_equal(scripted_view(&table, 0), "{'left_ms':1500}");
    assert_true(scripted_move(&table, 0, GO));
    assert_string_equal(scripted_diff(&table, 1), "{'gone':true,'left_ms':1500}");
    assert_true(scripted_input(&table, (struct game_input){.kind = INPUT_RESUME, .seat = -1}));
    assert_string_equal(scripted_diff(&table, 1), "{'left_ms':2500}");
    scripted_wake(&table);
    assert_int_equal(table.now, 3500);
    assert_string_equal(scripted_diff(&table, 1), "{'late':true,'left_ms':null}");
    assert_true(table.match->wait.wake_at == GAME_NEVER);
    scripted_close(&table);
}

/* A seat reads as its rank, then "w" if it won, then its score. */
static void assert_result(struct scripted *table, const char *expected) {
    struct game_result result = {0};
    struct buffer text = {0};
    assert_null(table->match->fault);
    assert_true(table->match->wait.over);
    table->game->result(table->match->state, &result);
    for (const struct seat_result *seat = result.seat; seat->played; seat++) {
        buffer_printf(&text, "%d%s:%d ", seat->rank, seat->won ? "w" : "", (int)seat->score);
        json_decref(seat->details);
    }
    buffer_append_text(&text, result.unranked ? result.unranked : "");
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
    scripted_close(table);
}

static void every_form_of_result_ranks_the_seats(void **state) {
    (void)state;
    static const struct {
        int seats;
        const char *result, *expected;
    } cases[] = {
        {3, "ending = { winner = 1 }", "2:0 1w:0 2:0 "},
        {3, "ending = { winners = { 0, 2 } }", "1w:0 3:0 1w:0 "},
        {2, "ending = {}", "1:0 1:0 "},
        {3, "ending = { scores = { [0] = 5, 7.0, 5 } }", "2:5 1w:7 2:5 "},
        {2, "ending = { scores = { [0] = 5, 5 } }", "1:5 1:5 "},
        {2, "ending = { scores = { [0] = -1, 5 }, lowest_wins = true }", "1w:-1 2:5 "},
        {3, "ending = { ranks = { [0] = 9, 2, 2 }, scores = { [0] = 3, 2, 1 } }", "3:3 1w:2 1w:1 "},
        {3, "ending = { winner = 0, scores = { [0] = 1, 2, 3 } }", "1w:1 3:2 2:3 "},
        {1, "ending = { scores = { [0] = 4 } }", "1w:4 "},
        {1, "ending = { scores = { [0] = 4 }, winners = {} }", "1:4 lost"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct scripted table;
        open_with(&table, cases[i].seats, cases[i].result,
                  "result = function(state) return state.gone and ending end");
        assert_true(scripted_move(&table, 0, GO));
        assert_result(&table, cases[i].expected);
    }
}

static void leave(struct scripted *table, int seat) {
    assert_true(scripted_input(table, (struct game_input){.kind = INPUT_LEAVE, .seat = seat}));
}

static void a_leaver_loses_unless_the_rules_play_on(void **state) {
    (void)state;
    struct scripted table;
    open_with(&table, 3, "", "");
    leave(&table, 1);
    assert_result(&table, "1w:0 3:0 1w:0 ");
    open_with(&table, 1, "", "");
    leave(&table, 0);
    assert_result(&table, "1:0 lost");
    open_with(&table, 2, "", "bot = print, leave = function(state, seat) state.left = seat end");
    assert_true(table.match->terms.bots && !table.match->terms.bots_cover);
    assert_true(table.match->terms.by_turns);
    leave(&table, 1);
    assert_string_equal(scripted_diff(&table, 0), "{'left':1}");
    assert_int_equal(table.match->wait.to_move, AUDIENCE_OF(0));
    leave(&table, 0);
    assert_result(&table, "1:0 1:0 ");
}

static void progress_comes_from_the_spectators_view(void **state) {
    (void)state;
    struct scripted table;
    open_with(&table, 3, "",
              "view = function(_, seat) return { part = seat and 1 or 0.25 } end, progress = "
              "function(view)"
              "  return { done = view.part, scores = { [0] = 3, 9 }, out = { [1] = true } } end");
    struct game_progress progress = game_read_progress(table.game, table.match->state);
    assert_int_equal(progress.done, 250);
    assert_int_equal(progress.seat[1].score, 9);
    assert_int_equal(progress.seat[2].score, PROGRESS_NONE);
    assert_true(progress.seat[1].out && !progress.seat[0].out);
    assert_true(progress.seat[0].lead > progress.seat[2].lead);
    assert_true(progress.seat[2].lead > progress.seat[1].lead);
    scripted_close(&table);
}

static void a_bot_gets_its_view_exactly_and_nothing_else(void **state) {
    (void)state;
    struct scripted table;
    open_with(
        &table, 2, "local secret",
        "setup = function() secret, leak = 1, 1 set_timer(3) return {} end, timeout = print,"
        "moves = { go = { fields = { a = list(number(0, 9), 3), b = choice('x', 'y'), c = text(4) "
        "}, play = print } },"
        "view = function(_, seat) return { zero = { [0] = 'a', 'b' }, far = { [7] = 1, ['#8'] = 2, "
        "['9'] = 3 },"
        "  float = 2.0, own = seat, left_ms = time_left() } end,"
        "bot = function(view, seat, level) assert(not secret and not leak and level == 'easy')"
        "  assert(view.zero[0] == 'a' and view.far[7] == 1 and view.far['#8'] == 2 and "
        "view.far['9'] == 3)"
        "  assert(math.type(view.float) == 'float' and view.own == seat and view.left_ms == 3000)"
        "  return { type = 'go', a = { 7, 8 }, b = 'y', c = 'hi' } end");
    struct bot_move choice;
    struct rng rng;
    rng_seed_number(&rng, 1);
    bool moved = scripted_ask_bot(&table, 1, &rng, &choice);
    assert_string_equal(choice.fault, "");
    assert_true(moved);
    assert_true(scripted_input(&table, (struct game_input){INPUT_MOVE, 1, .move = &choice.move}));
    assert_non_null(strstr(buffer_text(&table.journal), "\"go\",1,\"hi\",7,8]"));
    scripted_close(&table);
}

static void a_step_that_is_replayed_has_room_to_spare(void **state) {
    (void)state;
    for (int replayed = 0; replayed < 2; replayed++) {
        struct scripted table;
        open_with(&table, 2, "",
                  "moves = { go = { play = function() for i = 1, 20000 do pile = { pile } end "
                  "for i = 1, 600000 do end end } }");
        table.step.events.replayed = replayed;
        assert_int_equal(scripted_move(&table, 0, GO), replayed);
        scripted_close(&table);
    }
}

static void large_honest_games_fit(void **state) {
    (void)state;
    static const struct {
        const char *path;
        int seats;
    } games[] = {{"tests/cases/large-rules/chess.lua", 2},
                 {"tests/cases/large-rules/go.lua", 2},
                 {"tests/cases/large-rules/cards.lua", 8}};
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        struct scripted table;
        struct rng rng;
        char *rules = scripted_read_file(games[i].path);
        rng_seed_number(&rng, 1);
        scripted_open(&table, rules, games[i].seats);
        while (!table.match->wait.over) {
            int seat = __builtin_ctzll(table.match->wait.to_move);
            struct bot_move choice;
            assert_true(scripted_ask_bot(&table, seat, &rng, &choice));
            assert_true(scripted_input(
                &table, (struct game_input){INPUT_MOVE, seat, .move = &choice.move}));
        }
        assert_null(table.match->fault);
        scripted_close(&table);
        free(rules);
    }
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_undoes_state_globals_upvalues_draws_and_timer),
        cmocka_unit_test(a_sentence_serves_as_a_refusal),
        cmocka_unit_test(what_only_reads_changes_nothing),
        cmocka_unit_test(values_become_json),
        cmocka_unit_test(each_viewer_gets_only_its_own_changes),
        cmocka_unit_test(moves_bring_their_fields_and_wait_their_turn),
        cmocka_unit_test(a_timer_counts_down_and_starts_afresh_after_downtime),
        cmocka_unit_test(every_form_of_result_ranks_the_seats),
        cmocka_unit_test(a_leaver_loses_unless_the_rules_play_on),
        cmocka_unit_test(progress_comes_from_the_spectators_view),
        cmocka_unit_test(a_bot_gets_its_view_exactly_and_nothing_else),
        cmocka_unit_test(a_step_that_is_replayed_has_room_to_spare),
        cmocka_unit_test(large_honest_games_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
