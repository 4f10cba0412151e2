#include "api/losses.h"

#include "api/turnstile.h"
#include "base/alloc.h"
#include "games/registry.h"
#include "match/replay.h"

#include <stdlib.h>

enum { REMEMBERED_VERDICTS = 16384 };

static const struct rate_rule CALLS_AN_ADDRESS = {.burst = 120, .interval_ms = 1000};

/* The oldest gives way to the newest. A finished match never changes, so none goes stale. */
struct verdicts {
    struct map by_match; /* To the "avoidable" of an answer: true, false or null. */
    char (*matches)[ID_SIZE];
    size_t next;
};

struct verdicts *verdicts_create(void) {
    struct verdicts *verdicts = alloc_zeroed(1, sizeof *verdicts);
    verdicts->matches = alloc_zeroed(REMEMBERED_VERDICTS, sizeof *verdicts->matches);
    return verdicts;
}

void verdicts_destroy(struct verdicts *verdicts) {
    map_free(&verdicts->by_match, NULL);
    free(verdicts->matches);
    free(verdicts);
}

static void remember(struct verdicts *verdicts, const char *match, json_t *avoidable) {
    if (map_get_text(&verdicts->by_match, match))
        return;
    char *place = verdicts->matches[verdicts->next++ % REMEMBERED_VERDICTS];
    map_remove_text(&verdicts->by_match, place);
    text_copy(place, ID_SIZE, match);
    map_add_text(&verdicts->by_match, place, avoidable);
}

/* The first of the call's losses that has no verdict yet, or NULL. */
static json_t *find_unjudged(struct call *call) {
    json_t *first = NULL, *loss;
    size_t index;
    json_array_foreach(json_object_get(call->notes, "losses"), index, loss) {
        json_t *known = map_get_text(&call->api->verdicts->by_match, json_text_at(loss, "match"));
        if (known)
            json_object_set(loss, "avoidable", known);
        else if (!first && !json_object_get(loss, "avoidable"))
            first = loss;
    }
    return first;
}

static void answer(struct call *call) {
    json_t *judged = json_array(), *loss;
    int avoidable = 0, pending = 0;
    size_t index;
    json_array_foreach(json_object_get(call->notes, "losses"), index, loss) {
        const json_t *verdict = json_object_get(loss, "avoidable");
        pending += !verdict;
        avoidable += json_is_true(verdict);
        if (json_is_boolean(verdict))
            json_array_append(judged, loss);
    }
    call_answer(
        call, 200,
        json_pack("{so si si}", "losses", judged, "avoidable", avoidable, "pending", pending));
}

struct verdict_job {
    struct job job;
    struct api *api;
    request_id call;
    json_t *stored;    /* The answer of "find_replay". */
    json_t *avoidable; /* Null for a match that cannot be reviewed. */
    int64_t units_used;
};

static void run_job(struct job *base, const atomic_bool *stopping) {
    struct verdict_job *job = CONTAINER_OF(base, struct verdict_job, job);
    const json_t *journal = json_object_get(job->stored, "journal");
    const struct game *game =
        registry_find_game(job->api->settings.games, json_text_at(job->stored, "game"));
    struct budget budget = {REVIEW_BUDGET_MS * BUDGET_UNITS_A_MS, stopping};
    struct refusal why;
    json_t *review = replay_review(job->api->settings.games, json_string_value(journal),
                                   json_string_length(journal), -1, &budget, &why);
    job->avoidable = review ? json_boolean(game->career->was_avoidable(review)) : json_null();
    job->units_used = REVIEW_BUDGET_MS * BUDGET_UNITS_A_MS - budget.units_left;
    json_decref(review);
}

static call_step judge_next;

/* Each review is a turn of its own, so that others' replays come between. A call begins no more
 * of them once it has used one's budget in all. */
static void go_on(struct call *call, int64_t units_used) {
    units_used += json_int_at(call->notes, "units_used");
    json_object_set_new(call->notes, "units_used", json_integer(units_used));
    if (find_unjudged(call) && units_used < REVIEW_BUDGET_MS * BUDGET_UNITS_A_MS)
        turnstile_rejoin(call, judge_next);
    else
        answer(call);
}

static void end_job(struct job *base, bool ran) {
    struct verdict_job *job = CONTAINER_OF(base, struct verdict_job, job);
    struct call *call = call_find(job->api, job->call);
    if (ran) {
        remember(job->api->verdicts, json_text_at(job->stored, "match"), job->avoidable);
        go_on(call, job->units_used);
    } else {
        call_fail(call, "busy", NULL, "too many replays are being made; try again in a moment");
    }
    json_decref(job->stored);
    free(job);
}

static void start_job(struct call *call, const json_t *stored) {
    struct verdict_job *job = alloc_zeroed(1, sizeof *job);
    /* The loop only drops its reference to `stored` from here on, so the worker may read it. */
    *job = (struct verdict_job){.job = {run_job, end_job},
                                .api = call->api,
                                .call = call->id,
                                .stored = json_incref((json_t *)stored)};
    const struct job_port *jobs = &call->api->ports.jobs;
    if (!jobs->submit(jobs->self, JOB_REPLAY, call->payer, &job->job))
        end_job(&job->job, false);
}

/* Another call may have judged them while this one waited. */
static void judge_next(struct call *call, const json_t *nothing) {
    (void)nothing;
    const json_t *loss = find_unjudged(call);
    if (loss)
        call_query(call, "find_replay", json_pack("{ss}", "match", json_text_at(loss, "match")),
                   start_job);
    else
        answer(call);
}

void losses_answer(struct call *call, const json_t *found) {
    json_object_set_new(call->notes, "losses", json_deep_copy(json_object_get(found, "losses")));
    if (!find_unjudged(call))
        answer(call);
    else if (call_spend(call, "reviews of losses", call->address, CALLS_AN_ADDRESS))
        turnstile_enter(&call->api->replays, call, judge_next);
}
