/* A match of ping-pong: one ball, whose steps the player streams and the clock bounds. */
#include "games/pingpong/pingpong.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "games/pingpong/card.h"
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

/* A paddle that rises this far in the step of a hit was swung, and not just nudged. */
static const double MIN_LIFT = 0.005;

struct pingpong_match {
    struct rally rally;
    bool served;
    bool played; /* It was served on purpose, or the paddle has been lifted into it. */
    bool away;   /* The player's page is hidden or gone. */
    bool behind, left;
    match_ms due_at;     /* When the clock reaches rally.steps. */
    match_ms resumed_at; /* When it went on after downtime, or GAME_NEVER. */
};

static struct pingpong_match *match_of(struct game_state *state) {
    return (struct pingpong_match *)state;
}

static const struct pingpong_match *const_match_of(const struct game_state *state) {
    return (const struct pingpong_match *)state;
}

static json_t *check_options(const struct game *game, const json_t *raw, struct game_terms *terms,
                             struct refusal *why) {
    (void)game;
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
    match->resumed_at = GAME_NEVER;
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
    json_write_bool(out, "played", match->played);
    json_write_int(out, "starts_in_ms", match->due_at > now ? match->due_at - now : 0);
    if (match->resumed_at == GAME_NEVER)
        json_write_null(out, "resumed_at_ms");
    else
        json_write_int(out, "resumed_at_ms", match->resumed_at);
}

static void miss_clock(struct pingpong_match *match, struct buffer *out) {
    if (!match->served)
        return;
    match->behind |= !match->away;
    match->left |= match->away;
    json_write_bool(out, "left", match->left);
}

static bool serve(struct pingpong_match *match, const struct game_input *input,
                  struct game_events *out, struct refusal *why) {
    if (match->served)
        return refuse(why, "already_served", NULL, "This ball has been served already");
    match->served = true;
    match->played = input->move->type == PINGPONG_MOVE_SERVE;
    match->due_at = input->at + SERVE_COUNTDOWN_MS;
    write_countdown(match, input->at, game_emit(out, AUDIENCE_ALL));
    return true;
}

static bool check_path(const struct pingpong_match *match, const struct game_input *input,
                       struct refusal *why) {
    int numbers = input->move->arg_count - PINGPONG_ARG_PATH, step = match->rally.steps;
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

static void take_step(struct pingpong_match *match, int aim_x, int aim_y) {
    struct rally before = match->rally;
    rally_step(&match->rally, aim_x, aim_y);
    match->due_at += RALLY_STEP_MS;
    if (match->rally.hits > before.hits && match->rally.paddle.y - before.paddle.y >= MIN_LIFT)
        match->played = true;
}

static void follow_path(struct pingpong_match *match, const struct game_input *input,
                        struct buffer *out) {
    const struct move *move = input->move;
    bool was_played = match->played;
    if (input->at - match->due_at > MAX_BEHIND_MS)
        miss_clock(match, out);
    /* With the path, a watcher works out every step in between. */
    json_write_array(out, "path");
    for (int i = PINGPONG_ARG_PATH; i < move->arg_count && match->rally.end == RALLY_IN_PLAY;
         i += 2) {
        take_step(match, move->args[i], move->args[i + 1]);
        json_write_int(out, NULL, move->args[i]);
        json_write_int(out, NULL, move->args[i + 1]);
    }
    json_end_array(out);
    if (match->played != was_played)
        json_write_bool(out, "played", true);
    write_progress(match, out);
}

static void stall(struct pingpong_match *match, struct game_events *out) {
    struct buffer *diff = game_emit(out, AUDIENCE_ALL);
    miss_clock(match, diff);
    match->rally.end = RALLY_STALLED;
    write_progress(match, diff);
}

static void leave(struct pingpong_match *match, struct game_events *out) {
    match->away = true;
    stall(match, out);
}

static void note_presence(struct pingpong_match *match, const struct game_input *input,
                          struct game_events *out) {
    /* Input was too late before they went, so it is not their going that ends the ball. */
    if (input->at - match->due_at >= MAX_BEHIND_MS && input->move->type == PINGPONG_MOVE_AWAY)
        stall(match, out);
    else
        match->away = input->move->type == PINGPONG_MOVE_AWAY;
}

static void resume(struct pingpong_match *match, match_ms at, struct game_events *out) {
    if (!match->served)
        return;
    match->due_at = at + RESUME_COUNTDOWN_MS;
    match->resumed_at = at;
    write_countdown(match, at, game_emit(out, AUDIENCE_ALL));
}

static bool apply(struct game_state *state, const struct game_input *input, struct game_events *out,
                  struct refusal *why) {
    struct pingpong_match *match = match_of(state);
    if (input->kind == INPUT_RESUME)
        resume(match, input->at, out);
    else if (input->kind == INPUT_LEAVE && input->seat == 0)
        leave(match, out);
    else if (input->kind != INPUT_MOVE || input->seat != 0)
        return refuse(why, "not_seated", NULL, "Ping-pong has one player");
    else if (input->move->type == PINGPONG_MOVE_SERVE ||
             input->move->type == PINGPONG_MOVE_AUTO_SERVE)
        return serve(match, input, out, why);
    else if (!match->served)
        return refuse(why, "not_served", NULL, "Send \"serve\" first");
    else if (input->move->type != PINGPONG_MOVE_PADDLE)
        note_presence(match, input, out);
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
    /* Nobody waits long for a player who has said that they are gone. */
    match_ms stalls_at = match->due_at + (match->away ? MAX_BEHIND_MS : STALL_MS);
    return (struct game_wait){.wake_at = match->served ? stalls_at : SERVE_WITHIN_MS,
                              .to_move = AUDIENCE_OF(0)};
}

static void view(const struct game_state *state, int viewer, match_ms now, struct buffer *out) {
    (void)viewer;
    write_progress(const_match_of(state), out);
    write_countdown(const_match_of(state), now, out);
    json_write_bool(out, "left", const_match_of(state)->left);
}

static void progress(const struct game_state *state, struct game_progress *out) {
    const struct rally *rally = &const_match_of(state)->rally;
    out->seat[0].score = rally->hits;
    out->seat[0].out = rally->end != RALLY_IN_PLAY;
}

static const char *why_unranked(const struct pingpong_match *match) {
    if (match->served && !match->played)
        return "unplayed";
    /* Before `behind`: whoever does not come back after downtime was not slow. */
    if (match->resumed_at != GAME_NEVER)
        return "interrupted";
    if (match->behind)
        return "behind";
    if (match->left)
        return "left";
    return match->rally.hits == 0 ? "no_hits" : NULL;
}

static void result(const struct game_state *state, struct game_result *out) {
    const struct pingpong_match *match = const_match_of(state);
    const struct rally *rally = &match->rally;
    out->seat[0] = (struct seat_result){
        .played = true,
        .rank = 1,
        .score = rally->hits,
        .details = json_pack("{siss}", "steps", rally->steps, "cause", rally_end_name(rally->end))};
    out->unranked = why_unranked(match);
}

static const struct move_type moves[] = {
    [PINGPONG_MOVE_SERVE] = {.name = "serve"},
    [PINGPONG_MOVE_PADDLE] = {"paddle",
                              {[PINGPONG_ARG_STEP] = {.name = "step", .max = INT32_MAX},
                               [PINGPONG_ARG_PATH] = {.name = "path",
                                                      .min = -RALLY_AIM_MAX,
                                                      .max = RALLY_AIM_MAX,
                                                      .list_max = 2 * MAX_STEPS_A_MOVE}}},
    [PINGPONG_MOVE_AWAY] = {.name = "away"},
    [PINGPONG_MOVE_BACK] = {.name = "back"},
    [PINGPONG_MOVE_AUTO_SERVE] = {.name = "auto_serve"},
    {0}};

static const struct leaderboard boards[] = {
    {"pingpong", "Ping-pong", "핑퐁", BOARD_RECORDS, HIGHER_WINS, "points"}, {0}};

const struct game pingpong_game = {
    .id = "pingpong",
    .title = "Ping-pong",
    .korean_title = "핑퐁",
    .card = PINGPONG_CARD,
    .rules = 1,
    .oldest_rules = 1,
    .moves = moves,
    .boards = boards,
    .aids = GAME_AID(PINGPONG_MOVE_AUTO_SERVE),
    .check_options = check_options,
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .wake = wake,
    .waiting = waiting,
    .view = view,
    .progress = progress,
    .result = result,
};
