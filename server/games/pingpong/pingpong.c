/* A match of ping-pong: one ball, whose steps the player streams and the clock bounds. */
#include "games/pingpong/pingpong.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "games/pingpong/rally.h"

#include <stdlib.h>

enum {
    MAX_STEPS_A_MOVE = 30,
    SERVE_WITHIN_MS = 120000,
    SERVE_COUNTDOWN_MS = 900,
    RESUME_COUNTDOWN_MS = 3000,
    MAX_AHEAD_MS = 100, /* No two clocks run at quite the same rate. */
    MAX_BEHIND_MS = 2000,
    STALL_MS = 10000
};

struct pingpong_match {
    struct rally rally;
    bool served, behind;
    match_ms due_at; /* When the clock reaches rally.steps. */
};

static struct pingpong_match *match_of(struct game_state *state) {
    return (struct pingpong_match *)state;
}

static const struct pingpong_match *const_match_of(const struct game_state *state) {
    return (const struct pingpong_match *)state;
}

static json_t *check_options(const json_t *raw, struct game_terms *terms, struct refusal *why) {
    static const char *const known[] = {NULL};
    if (!json_check_keys(raw, known, why))
        return NULL;
    terms->min_seats = terms->max_seats = 1;
    terms->records = "pingpong";
    return json_object();
}

static struct game_state *create(const struct game_setup *setup) {
    struct pingpong_match *match = alloc_zeroed(1, sizeof *match);
    match->rally = rally_serve((int)rng_below(setup->rng, RALLY_GUSTS));
    return (struct game_state *)match;
}

static void destroy(struct game_state *state) {
    free(state);
}

static void write_progress(const struct pingpong_match *match, struct buffer *out) {
    rally_write(&match->rally, out);
    json_write_bool(out, "behind", match->behind);
}

static void write_countdown(const struct pingpong_match *match, match_ms now, struct buffer *out) {
    json_write_bool(out, "served", match->served);
    json_write_int(out, "starts_in_ms", match->due_at > now ? match->due_at - now : 0);
}

static bool serve(struct pingpong_match *match, match_ms at, struct game_events *out,
                  struct refusal *why) {
    if (match->served)
        return refuse(why, "already_served", NULL, "This ball has been served already");
    match->served = true;
    match->due_at = at + SERVE_COUNTDOWN_MS;
    write_countdown(match, at, game_emit(out, AUDIENCE_ALL));
    return true;
}

static bool check_path(const struct pingpong_match *match, const struct game_input *input,
                       struct refusal *why) {
    int numbers = input->move->arg_count - PINGPONG_ARG_PATH, step = match->rally.steps;
    if (!match->served)
        return refuse(why, "not_served", NULL, "Send \"serve\" before moving the paddle");
    if (numbers % 2)
        return refuse(why, "bad_field", "path", "\"path\" needs an x and a y for each step");
    if (input->move->args[PINGPONG_ARG_STEP] != step)
        return refuse(why, "wrong_step", "step", "The path must go on from step %d", step);
    match_ms ahead_ms = match->due_at + (match_ms)(numbers / 2) * RALLY_STEP_MS - input->at;
    if (ahead_ms > MAX_AHEAD_MS)
        return refuse_past(why, MAX_AHEAD_MS, "ahead_of_clock", "path",
                           "The path ends %lld ms ahead of the server's clock; %d are allowed",
                           (long long)ahead_ms, MAX_AHEAD_MS);
    return true;
}

static void follow_path(struct pingpong_match *match, const struct game_input *input,
                        struct buffer *out) {
    const struct move *move = input->move;
    if (input->at - match->due_at > MAX_BEHIND_MS)
        match->behind = true;
    /* With the path, a watcher works out every step in between. */
    json_write_array(out, "path");
    for (int i = PINGPONG_ARG_PATH; i < move->arg_count && match->rally.end == RALLY_IN_PLAY;
         i += 2) {
        rally_step(&match->rally, move->args[i], move->args[i + 1]);
        match->due_at += RALLY_STEP_MS;
        json_write_int(out, NULL, move->args[i]);
        json_write_int(out, NULL, move->args[i + 1]);
    }
    json_end_array(out);
    write_progress(match, out);
}

static void stall(struct pingpong_match *match, struct game_events *out) {
    match->behind = match->served;
    match->rally.end = RALLY_STALLED;
    write_progress(match, game_emit(out, AUDIENCE_ALL));
}

static void resume(struct pingpong_match *match, match_ms at, struct game_events *out) {
    if (!match->served)
        return;
    match->due_at = at + RESUME_COUNTDOWN_MS;
    write_countdown(match, at, game_emit(out, AUDIENCE_ALL));
}

static bool apply(struct game_state *state, const struct game_input *input, struct game_events *out,
                  struct refusal *why) {
    struct pingpong_match *match = match_of(state);
    if (input->kind == INPUT_RESUME)
        resume(match, input->at, out);
    else if (input->kind == INPUT_LEAVE && input->seat == 0)
        stall(match, out);
    else if (input->kind != INPUT_MOVE || input->seat != 0)
        return refuse(why, "not_seated", NULL, "Ping-pong has one player");
    else if (input->move->type == PINGPONG_MOVE_SERVE)
        return serve(match, input->at, out, why);
    else if (check_path(match, input, why))
        follow_path(match, input, game_emit(out, AUDIENCE_ALL));
    else
        return false;
    return true;
}

static bool wake(struct game_state *state, struct game_events *out) {
    stall(match_of(state), out);
    return true;
}

static struct game_wait waiting(const struct game_state *state) {
    const struct pingpong_match *match = const_match_of(state);
    if (match->rally.end != RALLY_IN_PLAY)
        return (struct game_wait){.wake_at = GAME_NEVER, .over = true};
    return (struct game_wait){.wake_at = match->served ? match->due_at + STALL_MS : SERVE_WITHIN_MS,
                              .to_move = AUDIENCE_OF(0)};
}

static void view(const struct game_state *state, int viewer, match_ms now, struct buffer *out) {
    (void)viewer;
    write_progress(const_match_of(state), out);
    write_countdown(const_match_of(state), now, out);
}

static void result(const struct game_state *state, struct game_result *out) {
    const struct pingpong_match *match = const_match_of(state);
    const struct rally *rally = &match->rally;
    out->seat[0] = (struct seat_result){
        .played = true,
        .rank = 1,
        .score = rally->hits,
        .details = json_pack("{siss}", "steps", rally->steps, "cause", rally_end_name(rally->end))};
    if (match->behind)
        out->unranked = "behind";
    else if (rally->hits == 0)
        out->unranked = "no_hits";
}

static const struct move_type moves[] = {
    [PINGPONG_MOVE_SERVE] = {.name = "serve"},
    [PINGPONG_MOVE_PADDLE] = {"paddle",
                              {[PINGPONG_ARG_STEP] = {.name = "step", .max = INT32_MAX},
                               [PINGPONG_ARG_PATH] = {.name = "path",
                                                      .min = -RALLY_AIM_MAX,
                                                      .max = RALLY_AIM_MAX,
                                                      .list_max = 2 * MAX_STEPS_A_MOVE}}},
    {0}};

static const struct leaderboard boards[] = {
    {"pingpong", "Ping-pong", BOARD_RECORDS, HIGHER_WINS, "points"}, {0}};

const struct game pingpong_game = {
    .id = "pingpong",
    .rules = 1,
    .oldest_rules = 1,
    .moves = moves,
    .boards = boards,
    .check_options = check_options,
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .wake = wake,
    .waiting = waiting,
    .view = view,
    .result = result,
};
