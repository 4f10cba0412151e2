#include "rooms/deal.h"

#include "base/alloc.h"
#include "rooms/play.h"
#include "rooms/start.h"

#include <stdlib.h>
#include <time.h>

/* Nearly all work is short. The rest starts again among the replays, where no first click waits. */
enum { SHORT_BUDGET_MS = 100, LONG_BUDGET_MS = 5000 };

struct deal {
    uint64_t serial;
    struct payer payer;
    socket_id requester;
    bool for_start;
    char match_id[ID_SIZE];
    char claimant[ID_SIZE]; /* Whose attempt at the daily this is. */
    int seat;
    struct move move;
};

struct deal_job {
    struct job job;
    struct hub *hub;
    char room_code[ROOM_CODE_SIZE];
    uint64_t serial;
    const struct game *game;
    json_t *request, *body;
    struct rng rng;
    int budget_ms;
    bool cut_short;
    struct refusal why;
};

static bool use_deal(struct room *room, const struct deal *deal, const json_t *body,
                     struct refusal *why) {
    if (deal->claimant[0] && (!room->host || strcmp(room->host->player->id, deal->claimant) != 0))
        return refuse(why, "not_in_room", NULL, "you left before the daily board was dealt");
    if (deal->for_start)
        return start_match(room, body, why);
    if (!room_is_playing(room) || strcmp(room->match_id, deal->match_id) != 0 ||
        !(room->match->seated & AUDIENCE_OF(deal->seat)))
        return refuse(why, "not_playing", "type", "that match is no longer in play");
    return play_input(room, (struct game_input){.kind = INPUT_DEAL, .seat = NO_SEAT, .body = body},
                      why) &&
           play_input(
               room,
               (struct game_input){.kind = INPUT_MOVE, .seat = deal->seat, .move = &deal->move},
               why);
}

static void answer_requester(struct hub *hub, struct deal *deal, const struct refusal *why) {
    struct client *requester = client_find(hub, deal->requester);
    if (requester)
        client_finish(requester, why);
    free(deal);
}

/* `body` is NULL when the deal was refused. */
static void conclude(struct room *room, const json_t *body, struct refusal *why) {
    struct deal *deal = room->deal;
    room->deal = NULL;
    room->hub->payer = deal->payer;
    bool used = body && use_deal(room, deal, body, why);
    if (!used && deal->for_start)
        start_give_up(room);
    answer_requester(room->hub, deal, used ? NULL : why);
    FOR_EACH_MEMBER(member, room)
        if (member->client && member->client->blocked)
            client_retry(member->client);
    room_settle(room);
}

void deal_cancel(struct room *room) {
    if (!room->deal)
        return;
    struct refusal why;
    refuse(&why, "not_in_room", NULL, "the room was closed");
    answer_requester(room->hub, room->deal, &why);
    room->deal = NULL;
}

static void daily_claimed(void *owner, uint64_t packed_code, const json_t *answer) {
    struct hub *hub = owner;
    char code[sizeof packed_code];
    memcpy(code, &packed_code, sizeof code);
    struct room *room = room_find(hub, code);
    if (!room || !room->deal || hub->stopping)
        return;
    hub_read_clock(hub);
    struct refusal why;
    conclude(room, hub_check_answer(answer, &why) ? json_object_get(answer, "deal") : NULL, &why);
}

/* Offers a board for today. The store keeps the first that anyone offers, and counts the attempt.
 */
static bool claim_daily(struct room *room, json_t *body, struct refusal *why) {
    if (!start_check(room, why))
        return false;
    memcpy(room->deal->claimant, room->host->player->id, sizeof room->deal->claimant);
    int64_t now = hub_unix_ms(room->hub);
    time_t seconds = (time_t)(now / 1000);
    struct tm utc;
    char date[DATE_SIZE];
    strftime(date, sizeof date, "%Y-%m-%d", gmtime_r(&seconds, &utc));
    json_t *offer = json_deep_copy(body);
    json_object_set_new(offer, "date", json_string(date));
    uint64_t packed_code = 0;
    _Static_assert(sizeof room->code <= sizeof packed_code, "a code fits a reply's id");
    memcpy(&packed_code, room->code, sizeof room->code);
    hub_write(room->hub, "claim_daily",
              json_pack("{ss ss ss so sI}", "board", room->plan.terms.records, "date", date,
                        "player", room->host->player->id, "deal", offer, "at", (json_int_t)now),
              daily_claimed, packed_code);
    return true;
}

static bool is_daily(const struct room *room, const struct deal *deal) {
    return deal->for_start && room->plan.terms.daily;
}

static void run_job(struct job *base, const atomic_bool *stopping) {
    struct deal_job *job = CONTAINER_OF(base, struct deal_job, job);
    struct budget budget = {job->budget_ms * BUDGET_UNITS_A_MS, stopping};
    job->body = job->game->deal(job->request, &job->rng, &budget, &job->why);
    job->cut_short = budget.units_left < 0;
}

static void free_job(struct deal_job *job) {
    json_decref(job->request);
    json_decref(job->body);
    free(job);
}

static bool refuse_busy(struct refusal *why) {
    return refuse(why, "busy", NULL, "the server is busy dealing; try again");
}

/* False, with the job refused, if there is no room for it. */
static bool start_again(struct deal_job *job, struct payer payer) {
    json_decref(job->body);
    job->body = NULL;
    job->budget_ms = LONG_BUDGET_MS;
    return job->hub->ports.jobs.submit(job->hub->ports.jobs.self, JOB_REPLAY, payer, &job->job) ||
           refuse_busy(&job->why);
}

static void finish_job(struct job *base, bool ran) {
    struct deal_job *job = CONTAINER_OF(base, struct deal_job, job);
    struct room *room = job->hub->stopping ? NULL : room_find(job->hub, job->room_code);
    if (!ran)
        refuse_busy(&job->why);
    if (room && room->deal && room->deal->serial == job->serial) {
        if (job->cut_short && job->budget_ms < LONG_BUDGET_MS &&
            start_again(job, room->deal->payer))
            return;
        hub_read_clock(job->hub);
        if (!job->body || !is_daily(room, room->deal))
            conclude(room, job->body, &job->why);
        else if (!claim_daily(room, job->body, &job->why))
            conclude(room, NULL, &job->why);
    }
    free_job(job);
}

static enum outcome begin(struct room *room, const struct game *game, struct deal_request request,
                          struct deal deal, struct refusal *why) {
    struct hub *hub = room->hub;
    struct deal_job *job = alloc_zeroed(1, sizeof *job);
    job->job = (struct job){.run = run_job, .done = finish_job};
    job->hub = hub;
    job->game = game;
    job->budget_ms = SHORT_BUDGET_MS;
    job->request = request.body;
    job->serial = deal.serial = ++hub->last_serial;
    deal.payer = hub->payer.address ? hub->payer : room->payer;
    memcpy(job->room_code, room->code, sizeof room->code);
    rng_split(&hub->rng, &job->rng);

    if (!request.slow && !is_daily(room, &deal)) {
        run_job(&job->job, NULL);
        *why = job->why;
        bool used = job->body && use_deal(room, &deal, job->body, why);
        free_job(job);
        return outcome_of(used);
    }
    /* jansson's counts are the worker's alone only if the request shares nothing with the room. */
    job->request = json_deep_copy(request.body);
    json_decref(request.body);
    if (!hub->ports.jobs.submit(hub->ports.jobs.self, JOB_DEAL, deal.payer, &job->job)) {
        free_job(job);
        return outcome_of(refuse_busy(why));
    }
    room->deal = alloc_zeroed(1, sizeof deal);
    *room->deal = deal;
    return OUTCOME_PENDING;
}

enum outcome deal_for_move(struct room *room, struct deal_request request,
                           const struct game_input *input, struct client *requester,
                           struct refusal *why) {
    struct deal deal = {
        .requester = requester ? requester->socket : 0, .seat = input->seat, .move = *input->move};
    memcpy(deal.match_id, room->match_id, sizeof deal.match_id);
    return begin(room, room->match->game, request, deal, why);
}

enum outcome deal_for_start(struct room *room, struct deal_request request,
                            struct client *requester, struct refusal *why) {
    struct deal deal = {.requester = requester ? requester->socket : 0, .for_start = true};
    return begin(room, room->plan.game, request, deal, why);
}
