#include "games/pingpong/pingpong.h"

#include "base/json_write.h"
#include "games/pingpong/rally.h"
#include "support/check.h"

static void assert_rally_is(const struct rally *rally, const json_t *expected) {
    struct buffer text = {0};
    json_write_object(&text, NULL);
    rally_write(rally, &text);
    json_end_object(&text);
    json_t *actual = json_loads(buffer_text(&text), JSON_DECODE_INT_AS_REAL, NULL);
    if (!json_equal(actual, expected))
        fail_msg("%s is not %s", buffer_text(&text), json_dumps(expected, 0));
    json_decref(actual);
    buffer_free(&text);
}

static void the_shared_vectors_come_out_exactly(void **state) {
    (void)state;
    json_t *cases = json_load_file("tests/cases/pingpong.json", JSON_DECODE_INT_AS_REAL, NULL);
    assert_true(json_array_size(cases) > 0);
    for (size_t index = 0; index < json_array_size(cases); index++) {
        const json_t *one = json_array_get(cases, index), *path = json_object_get(one, "path");
        struct rally rally = rally_serve((int)json_real_value(json_object_get(one, "seed")));
        assert_rally_is(&rally, json_object_get(one, "start"));
        for (size_t i = 0; i < json_array_size(path); i += 2)
            rally_step(&rally, (int)json_real_value(json_array_get(path, i)),
                       (int)json_real_value(json_array_get(path, i + 1)));
        assert_rally_is(&rally, json_object_get(one, "finish"));
    }
    json_decref(cases);
}

static void a_motionless_paddle_soon_stops_scoring(void **state) {
    (void)state;
    for (int gust = 0; gust < RALLY_GUSTS; gust += 257) {
        struct rally rally = rally_serve(gust);
        while (rally.end == RALLY_IN_PLAY && rally.steps < 1000)
            rally_step(&rally, gust % 401 - 200, gust % 2001 - 1000);
        assert_int_not_equal(rally.end, RALLY_IN_PLAY);
        assert_in_range(rally.hits, 0, 5);
    }
}

static void a_resting_ball_scores_nothing_even_on_a_trembling_paddle(void **state) {
    (void)state;
    /* 7 is about a pixel. */
    for (int tremble = 0; tremble <= 7; tremble += 7) {
        struct rally rally = {.ball = {0, -0.5}, .paddle = {0, -1}};
        while (rally.end == RALLY_IN_PLAY)
            rally_step(&rally, 0, rally.steps % 2 * tremble);
        assert_int_equal(rally.end, RALLY_RESTED);
        assert_int_equal(rally.hits, 0);
    }
}

/* The refusal's code, or "". */
static const char *play(struct game_state *game, match_ms at, struct move move,
                        struct refusal *why) {
    struct game_events events = {0};
    struct game_input input = {.kind = INPUT_MOVE, .at = at, .move = &move};
    bool accepted = pingpong_game.apply(game, &input, &events, why);
    game_events_free(&events);
    return accepted ? "" : why->code;
}

static struct move ten_steps_from(int step) {
    return (struct move){.type = PINGPONG_MOVE_PADDLE, .arg_count = 21, .args = {step}};
}

/* Streams a motionless paddle whose first message is this late, and gives why it is unranked. */
static const char *unranked_when_late_by(match_ms delay_ms) {
    struct rng rng;
    struct refusal why;
    rng_seed_number(&rng, 1);
    struct game_state *game = pingpong_game.create(&(struct game_setup){.seats = 1, .rng = &rng});
    assert_string_equal(play(game, 0, (struct move){.type = PINGPONG_MOVE_SERVE}, &why), "");
    assert_string_equal(play(game, 899, ten_steps_from(0), &why), "ahead_of_clock");
    for (int step = 0; !pingpong_game.waiting(game).over; step += 10) {
        match_ms due_ms = (match_ms)step * RALLY_STEP_MS;
        match_ms at = 900 + (due_ms > delay_ms ? due_ms : delay_ms);
        assert_string_equal(play(game, at, ten_steps_from(step), &why), "");
    }
    struct game_result result = {0};
    pingpong_game.result(game, &result);
    json_decref(result.seat[0].details);
    pingpong_game.destroy(game);
    return result.unranked;
}

static void a_run_once_over_two_seconds_behind_is_unranked(void **state) {
    (void)state;
    assert_null(unranked_when_late_by(0));
    assert_null(unranked_when_late_by(2000));
    assert_string_equal(unranked_when_late_by(2001), "behind");
}

static const struct move away = {.type = PINGPONG_MOVE_AWAY}, back = {.type = PINGPONG_MOVE_BACK};

/* After a serve at 0, takes the inputs up to one whose `at` is 0, and then falls silent. */
static void assert_ends(const struct game_input *inputs, const char *unranked, match_ms stall_at) {
    struct rng rng;
    struct refusal why;
    struct game_events events = {0};
    rng_seed_number(&rng, 1);
    struct game_state *game = pingpong_game.create(&(struct game_setup){.seats = 1, .rng = &rng});
    assert_string_equal(play(game, 0, away, &why), "not_served");
    assert_string_equal(play(game, 0, (struct move){.type = PINGPONG_MOVE_SERVE}, &why), "");
    for (; inputs->at; inputs++) {
        assert_true(pingpong_game.apply(game, inputs, &events, &why));
        game_events_clear(&events);
    }
    assert_int_equal(pingpong_game.waiting(game).wake_at, stall_at);
    if (!pingpong_game.waiting(game).over)
        pingpong_game.wake(game, &events);
    struct game_result result = {0};
    pingpong_game.result(game, &result);
    assert_string_equal(result.unranked, unranked);
    json_decref(result.seat[0].details);
    game_events_free(&events);
    pingpong_game.destroy(game);
}

static void an_unranked_ball_names_its_cause(void **state) {
    (void)state;
    typedef struct game_input inputs[3];
    struct move path = ten_steps_from(0);
    assert_ends((inputs){{0}}, "behind", 10900);
    assert_ends((inputs){{.kind = INPUT_LEAVE, .at = 1000}}, "left", GAME_NEVER);
    assert_ends((inputs){{.at = 1000, .move = &away}}, "left", 2900);
    assert_ends((inputs){{.at = 1000, .move = &away}, {.at = 2000, .move = &path}}, "left", 3000);
    assert_ends((inputs){{.at = 1000, .move = &away}, {.at = 2000, .move = &back}}, "behind",
                10900);
    assert_ends((inputs){{.at = 5000, .move = &away}}, "behind", GAME_NEVER);
    assert_ends((inputs){{.at = 5000, .move = &path}, {.kind = INPUT_LEAVE, .at = 5000}}, "behind",
                GAME_NEVER);
    assert_ends((inputs){{.kind = INPUT_RESUME, .at = 1000}}, "interrupted", 14000);
}

/* The paddle moves by this much of its range a step for the first second, and then keeps still. */
static const char *unranked_after_auto_serve(int slide, int lift) {
    struct rng rng;
    struct refusal why;
    rng_seed_number(&rng, 1);
    struct game_state *game = pingpong_game.create(&(struct game_setup){.seats = 1, .rng = &rng});
    assert_string_equal(play(game, 0, (struct move){.type = PINGPONG_MOVE_AUTO_SERVE}, &why), "");
    for (int step = 0; !pingpong_game.waiting(game).over; step++) {
        int moved = step < 100 ? step : 100;
        struct move move = {.type = PINGPONG_MOVE_PADDLE,
                            .arg_count = 3,
                            .args = {step, moved * slide, moved * lift}};
        assert_string_equal(play(game, 900 + (match_ms)step * RALLY_STEP_MS, move, &why), "");
    }
    struct game_result result = {0};
    pingpong_game.result(game, &result);
    assert_true(result.seat[0].score > 0);
    json_decref(result.seat[0].details);
    pingpong_game.destroy(game);
    return result.unranked;
}

static void an_automatic_ball_counts_once_it_is_swung_at(void **state) {
    (void)state;
    assert_string_equal(unranked_after_auto_serve(0, 0), "unplayed");
    assert_string_equal(unranked_after_auto_serve(2, 1), "unplayed");
    assert_null(unranked_after_auto_serve(0, 5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shared_vectors_come_out_exactly),
        cmocka_unit_test(a_motionless_paddle_soon_stops_scoring),
        cmocka_unit_test(a_resting_ball_scores_nothing_even_on_a_trembling_paddle),
        cmocka_unit_test(a_run_once_over_two_seconds_behind_is_unranked),
        cmocka_unit_test(an_unranked_ball_names_its_cause),
        cmocka_unit_test(an_automatic_ball_counts_once_it_is_swung_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
