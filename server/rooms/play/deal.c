#include "rooms/play/deal.h"

#include "base/alloc.h"

#include <stdlib.h>

/* Nearly all work is short. The rest starts again among the replays, where no first click waits. */
enum { SHORT_BUDGET_MS = 100, LONG_BUDGET_MS = 5000 };

json_t *deal_now(struct hub *hub, const struct game *game, json_t *request, struct refusal *why) {
    struct rng rng;
    rng_split(&hub->rng, &rng);
    json_t *body =
        game->deal(request, &rng, &(struct budget){SHORT_BUDGET_MS * BUDGET_UNITS_A_MS, NULL}, why);
    json_decref(request);
    return body;
}

static void free_deal(struct deal *deal) {
    json_decref(deal->request);
    json_decref(deal->body);
    buffer_free(&deal->blocked_sockets);
    free(deal);
}

static void run_job(struct job *job, const atomic_bool *stopping) {
    struct deal *deal = CONTAINER_OF(job, struct deal, job);
    struct budget budget = {deal->budget_ms * BUDGET_UNITS_A_MS, stopping};
    deal->body = deal->game->deal(deal->request, &deal->rng, &budget, &deal->why);
    deal->cut_short = budget.units_left < 0;
}

static bool refuse_busy(struct refusal *why) {
    return refuse(why, "busy", NULL, "the server is busy dealing; try again");
}

static bool submit(struct deal *deal, enum job_lane lane, int budget_ms, struct refusal *why) {
    const struct job_port *jobs = &deal->play->hub->ports.jobs;
    json_decref(deal->body);
    deal->body = NULL;
    deal->budget_ms = budget_ms;
    return jobs->submit(jobs->self, lane, deal->payer, &deal->job) || refuse_busy(why);
}

void deal_set_ready(struct deal *deal) {
    deal->stage = DEAL_READY;
    channel_mark(deal->play->channel, CHANGE_DEAL);
}

static void finish_job(struct job *job, bool ran) {
    struct deal *deal = CONTAINER_OF(job, struct deal, job);
    if (!deal->play) {
        free_deal(deal);
        return;
    }
    if (!ran)
        refuse_busy(&deal->why);
    bool needs_longer =
        deal->cut_short && deal->budget_ms < LONG_BUDGET_MS && !deal->play->hub->stopping;
    if (!needs_longer || !submit(deal, JOB_REPLAY, LONG_BUDGET_MS, &deal->why))
        deal_set_ready(deal);
}

struct deal *deal_begin(struct play *play, const struct game *game, json_t *request,
                        struct refusal *why) {
    struct hub *hub = play->hub;
    struct deal *deal = alloc_zeroed(1, sizeof *deal);
    /* jansson's counts are the worker's alone only if the request shares nothing with the room. */
    *deal = (struct deal){.payer = hub->payer.address ? hub->payer : play->channel->payer,
                          .play = play,
                          .job = {run_job, finish_job},
                          .game = game,
                          .request = json_deep_copy(request)};
    json_decref(request);
    rng_split(&hub->rng, &deal->rng);
    if (!submit(deal, JOB_DEAL, SHORT_BUDGET_MS, why)) {
        free_deal(deal);
        return NULL;
    }
    play->deal = deal;
    return deal;
}

void deal_drop(struct play *play) {
    struct deal *deal = play->deal;
    play->deal = NULL;
    deal->play = NULL;
    if (deal->stage == DEAL_CLAIMING)
        map_remove(&play->hub->store_waiters, &deal->claim_serial, sizeof deal->claim_serial);
    if (deal->stage != DEAL_WORKING)
        free_deal(deal);
}
