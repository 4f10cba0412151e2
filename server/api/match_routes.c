/* Finished matches. A replay or a review plays the match again, and so runs on a worker. */
#include "api/call_edition.h"
#include "api/turnstile.h"
#include "base/alloc.h"
#include "base/gzip.h"
#include "base/json_write.h"
#include "match/playback.h"
#include "match/replay.h"

#include <limits.h>
#include <stdlib.h>

enum { REPLAY_BUDGET_MS = 3000 };
enum { TRIAL_BUDGET_MS = 10, SMALL_ANSWER_BYTES = 128 << 10 };

static call_step find_for_replay, find_for_review;
static const struct rate_rule REPLAYS_AN_ADDRESS = {.burst = 600, .interval_ms = 100};

static void show_match(struct call *call) {
    call_query(call, "match_text", json_pack("{ss}", "match", call->subject), call_pass_on);
}

struct replay_job {
    struct job job;
    struct api *api;
    request_id call;
    json_t *stored; /* The answer of "find_replay". */
    bool (*write)(struct replay_job *job, struct budget *budget);
    call_step *again;
    int budget_ms;
    int position; /* A seat or a step; -1 for none. */
    bool gzip, written, cut_short;
    struct buffer out;
    struct refusal why;
};

static bool write_replay(struct replay_job *job, struct budget *budget) {
    const json_t *journal = json_object_get(job->stored, "journal");
    json_write_object(&job->out, NULL);
    json_write_value(&job->out, "match", json_object_get(job->stored, "match"));
    json_write_value(&job->out, "game", json_object_get(job->stored, "game"));
    if (json_object_get(job->stored, "edition"))
        json_write_value(&job->out, "edition", json_object_get(job->stored, "edition"));
    json_write_value(&job->out, "options", json_object_get(job->stored, "options"));
    if (job->position < 0)
        json_write_null(&job->out, "seat");
    else
        json_write_int(&job->out, "seat", job->position);
    if (!replay_write(job->api->settings.games, json_text_at(job->stored, "journal"),
                      json_string_length(journal),
                      job->position < 0 ? VIEWER_REPLAY : job->position, budget, &job->out,
                      &job->why))
        return false;
    json_end_object(&job->out);
    return true;
}

static bool write_review(struct replay_job *job, struct budget *budget) {
    json_t *review = replay_review(job->api->settings.games, json_text_at(job->stored, "journal"),
                                   json_string_length(json_object_get(job->stored, "journal")),
                                   job->position, budget, &job->why);
    bool reviewed = review != NULL;
    json_write_value(&job->out, NULL, review);
    json_decref(review);
    return reviewed;
}

static void run_job(struct job *base, const atomic_bool *stopping) {
    struct replay_job *job = CONTAINER_OF(base, struct replay_job, job);
    struct budget budget = {job->budget_ms * BUDGET_UNITS_A_MS, stopping};
    job->written = job->write(job, &budget);
    job->cut_short = budget.units_left < 0;
    job->gzip = job->gzip && job->written && gzip_in_place(&job->out, GZIP_LARGE_TEXT);
}

static void end_job(struct job *base, bool ran) {
    struct replay_job *job = CONTAINER_OF(base, struct replay_job, job);
    struct call *call = call_find(job->api, job->call);
    if (!ran) {
        call_fail(call, "busy", NULL, "too many replays are being made; try again in a moment");
    } else if (call->on_trial && (job->cut_short || job->out.length > SMALL_ANSWER_BYTES)) {
        turnstile_send_back(call, job->again);
    } else if (!job->written) {
        call_refuse(call, &job->why);
    } else {
        if (job->gzip)
            buffer_append_text(&call->headers, "Content-Encoding: gzip\r\n");
        call_answer_in_place(call, JSON_CONTENT_TYPE, job->out.data, job->out.length, job->out.data,
                             free);
        job->out = (struct buffer){0};
    }
    json_decref(job->stored);
    buffer_free(&job->out);
    free(job);
}

static void start_job(struct call *call, const json_t *stored, struct replay_job task) {
    struct replay_job *job = alloc_zeroed(1, sizeof *job);
    *job = task;
    job->job = (struct job){run_job, end_job};
    job->api = call->api;
    job->call = call->id;
    /* The loop only drops its reference from here on, so the worker may read it. */
    job->stored = json_incref((json_t *)stored);
    job->gzip = call->accepts_gzip;
    if (call->on_trial)
        job->budget_ms = TRIAL_BUDGET_MS;
    const struct job_port *jobs = &call->api->ports.jobs;
    if (!jobs->submit(jobs->self, JOB_REPLAY, call->payer, &job->job))
        end_job(&job->job, false);
}

/* A drop-in's match was held to its work as it was played. */
static void make_replay(struct call *call, const json_t *stored) {
    bool is_drop_in = json_object_get(stored, "edition");
    struct replay_job task = {.write = write_replay,
                              .again = find_for_replay,
                              .budget_ms = is_drop_in ? PLAYBACK_WHOLE_BUDGET_MS : REPLAY_BUDGET_MS,
                              .position = -1};
    if (call_read_number(call, "seat", 0, (int)json_int_at(stored, "last_seat"), &task.position,
                         &task.why))
        start_job(call, stored, task);
    else
        call_refuse(call, &task.why);
}

static void make_review(struct call *call, const json_t *stored) {
    struct replay_job task = {.write = write_review,
                              .again = find_for_review,
                              .budget_ms = REVIEW_BUDGET_MS,
                              .position = -1};
    if (call_read_number(call, "step", 0, INT_MAX, &task.position, &task.why))
        start_job(call, stored, task);
    else
        call_refuse(call, &task.why);
}

static void with_rules(struct call *call, const json_t *stored, call_step *next) {
    call_with_edition(call, json_text_at(stored, "game"), json_text_at(stored, "edition"), stored,
                      next);
}

static void prepare_replay(struct call *call, const json_t *stored) {
    with_rules(call, stored, make_replay);
}

static void prepare_review(struct call *call, const json_t *stored) {
    with_rules(call, stored, make_review);
}

static void find_for_replay(struct call *call, const json_t *nothing) {
    (void)nothing;
    call_query(call, "find_replay", json_pack("{ss}", "match", call->subject), prepare_replay);
}

static void find_for_review(struct call *call, const json_t *nothing) {
    (void)nothing;
    call_query(call, "find_replay", json_pack("{ss}", "match", call->subject), prepare_review);
}

static void wait_for_turn(struct call *call, call_step *next) {
    if (call_spend(call, "replays", call->address, REPLAYS_AN_ADDRESS))
        turnstile_enter(&call->api->replays, call, next);
}

static void show_replay(struct call *call) {
    wait_for_turn(call, find_for_replay);
}

static void show_review(struct call *call) {
    wait_for_turn(call, find_for_review);
}

const struct route match_routes[] = {
    {"GET", "matches/*", ACCESS_PUBLIC, show_match},
    {"GET", "matches/*/replay", ACCESS_PUBLIC, show_replay},
    {"GET", "matches/*/review", ACCESS_PUBLIC, show_review},
    {0},
};
