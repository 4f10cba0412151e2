/* What the API does of its own accord, once a second. */
#include "api/call.h"
#include "api/turnstile.h"
#include "base/admin_act.h"

enum {
    TICK_MS = 1000,
    PRUNE_EVERY_MS = 60000,
    PRUNE_BURST_MS = 250,
    LONGEST_RUN_MS = 2 * PRUNE_EVERY_MS,
    STUCK_WRITE_MS = 2000
};

static int64_t steady_ms(const struct api *api) {
    return api->ports.clock.steady_ms(api->ports.clock.self);
}

static void prune_slice(struct api *api, int64_t rest_at_ms);

static void on_pruned(void *owner, uint64_t rest_at_ms, const json_t *answer) {
    struct api *api = owner;
    api->upkeep.pruning = false;
    if (!json_bool_at(answer, "more"))
        return;
    if (steady_ms(api) < (int64_t)rest_at_ms)
        prune_slice(api, (int64_t)rest_at_ms);
    else
        api->upkeep.prune_due_ms = 0;
}

/* The store checks the wall clock against this. It is capped, so that a paused machine's time does
 * not count. */
static int64_t ran_since_pruning_ms(const struct api *api) {
    int64_t due_ms = api->upkeep.prune_due_ms;
    int64_t ran_ms = due_ms ? steady_ms(api) - (due_ms - PRUNE_EVERY_MS) : 0;
    return ran_ms < LONGEST_RUN_MS ? ran_ms : LONGEST_RUN_MS;
}

static void prune_slice(struct api *api, int64_t rest_at_ms) {
    json_int_t now = api->ports.clock.unix_ms(api->ports.clock.self);
    api->ports.store.write(
        api->ports.store.self, "prune",
        json_pack("{sI sI}", "at", now, "ran_ms", (json_int_t)ran_since_pruning_ms(api)),
        (struct store_reply){on_pruned, api, (uint64_t)rest_at_ms});
    api->upkeep.pruning = true;
    api->upkeep.prune_due_ms = steady_ms(api) + PRUNE_EVERY_MS;
}

/* Slices follow each other for part of each second only, or the checkpointer could not catch up,
 * and would leave the writer a long copy. */
static void prune(struct api *api) {
    if (!api->upkeep.pruning && !api->ports.store.failing(api->ports.store.self))
        prune_slice(api, steady_ms(api) + PRUNE_BURST_MS);
}

/* The act may be the command line's, or another node's. */
static void follow_act(struct api *api, const json_t *act) {
    struct player renamed = player_from_json(json_object_get(act, "renamed"));
    if (renamed.id[0])
        hub_rename_player(api->hub, &renamed);
    if (!json_text_at(act, "admin")[0])
        admin_act_log(act);
}

static void follow_acts(struct api *api, const json_t *answer) {
    const json_t *acts = json_object_get(answer, "acts");
    if (!acts)
        return;
    for (size_t i = 0; i < json_array_size(acts); i++)
        follow_act(api, json_array_get(acts, i));
    api->upkeep.last_act = json_int_at(answer, "last_act");
    api->upkeep.follows_acts = true;
}

static void on_notices(void *owner, uint64_t id, const json_t *answer) {
    (void)id;
    struct api *api = owner;
    api->upkeep.polling = false;
    const json_t *notices = json_object_get(answer, "notices");
    for (size_t i = 0; i < json_array_size(notices); i++) {
        const json_t *notice = json_array_get(notices, i);
        api->upkeep.last_notice = json_int_at(notice, "id");
        if (strcmp(json_text_at(notice, "kind"), "banned") == 0)
            hub_ban_player(api->hub, json_text_at(notice, "player"));
        else
            hub_revoke_player(api->hub, json_text_at(notice, "player"), NULL);
    }
    follow_acts(api, answer);
    if (json_bool_at(answer, "prune"))
        prune(api);
}

static void give_up_if_stuck(void *value, void *context) {
    struct call *call = value;
    if (call->writing_since_ms >= 0 && steady_ms(context) - call->writing_since_ms > STUCK_WRITE_MS)
        call_give_up_waiting(call);
}

static void poll_notices(struct api *api) {
    const struct store_port *store = &api->ports.store;
    struct upkeep *upkeep = &api->upkeep;
    json_t *arguments =
        json_pack("{sI sI so*}", "after", (json_int_t)upkeep->last_notice, "at",
                  (json_int_t)api->ports.clock.unix_ms(api->ports.clock.self), "after_act",
                  upkeep->follows_acts ? json_integer(upkeep->last_act) : NULL);
    upkeep->polling = store->query(store->self, "list_notices", arguments,
                                   (struct store_reply){on_notices, api, 0});
}

static void tick(struct api *api) {
    const struct store_port *store = &api->ports.store;

    if (!api->upkeep.polling)
        poll_notices(api);
    if (store->failing(store->self))
        map_each(&api->calls, give_up_if_stuck, api);
    else if (steady_ms(api) >= api->upkeep.prune_due_ms)
        prune(api);
}

int64_t api_turn(struct api *api) {
    int64_t now_ms = steady_ms(api);
    if (now_ms >= api->upkeep.due_ms) {
        api->upkeep.due_ms = now_ms + TICK_MS;
        tick(api);
    }
    if (now_ms >= api->turnstiles_due_ms)
        turnstiles_retry(api);
    return api->upkeep.due_ms < api->turnstiles_due_ms ? api->upkeep.due_ms
                                                       : api->turnstiles_due_ms;
}
