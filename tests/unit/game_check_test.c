/* The faults that `nolpan game check` looks for and no script can commit: here the server's own
 * code is made to commit them. tests/api/authoring.test.js has the rest. */
#include "authoring/trial.h"
#include "games/dropin/dropin.h"
#include "support/check.h"

static const char RULES[] =
    "return { seats = 2,\n"
    "  setup = function() return { sum = 0, turns = 0 } end,\n"
    "  moves = { add = { fields = { n = number(1, 9) },\n"
    "    play = function(s, _, move) s.sum, s.turns = s.sum + move.n, s.turns + 1 end } },\n"
    "  result = function(s) return s.turns == 5 and {} end,\n"
    "  view = function(s) return s end }";

static struct game sound;

static bool apply_otherwise_in_replays(struct game_state *state, const struct game_input *input,
                                       struct game_events *out, struct refusal *why) {
    struct game_input changed = *input;
    struct move other = {.arg_count = 1, .args = {10}};
    if (out->replayed && input->kind == INPUT_MOVE)
        changed.move = &other;
    return sound.apply(state, &changed, out, why);
}

static bool apply_in_silence(struct game_state *state, const struct game_input *input,
                             struct game_events *out, struct refusal *why) {
    bool accepted = sound.apply(state, input, out, why);
    game_events_clear(out);
    return accepted;
}

static void assert_first_fault(bool (*apply)(struct game_state *, const struct game_input *,
                                             struct game_events *, struct refusal *),
                               const char *expected) {
    struct refusal why;
    struct registry *games = registry_create();
    struct game *game = dropin_compile(
        &(struct dropin_source){.id = "sums", .text = RULES, .length = strlen(RULES)}, &why);
    assert_non_null(game);
    sound = *game;
    game->apply = apply ? apply : game->apply;
    assert_true(registry_offer(games, game, &why));
    struct trials trials;
    struct bout bout = {0};
    trials_open(&trials, games, game);
    for (uint64_t seed = 1; seed <= 40 && !bout.fault[0]; seed++) {
        struct tally tally;
        trial_play(&trials, seed, &bout, &tally);
        bout_close(&bout);
    }
    assert_string_equal(bout.fault, expected);
    trials_close(&trials);
    registry_destroy(games);
}

static void a_sound_game_has_no_fault(void **unused) {
    (void)unused;
    assert_first_fault(NULL, "");
}

static void a_replay_that_differs_is_reported(void **unused) {
    (void)unused;
    assert_first_fault(
        apply_otherwise_in_replays,
        "sums/rules.lua:4: the replay differs from the match as it was played, by move 1");
}

static void diffs_that_fall_short_are_reported(void **unused) {
    (void)unused;
    assert_first_fault(
        apply_in_silence,
        "sums/rules.lua:6: the diffs that were sent do not add up to the view's \"sum\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_game_has_no_fault),
        cmocka_unit_test(a_replay_that_differs_is_reported),
        cmocka_unit_test(diffs_that_fall_short_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
