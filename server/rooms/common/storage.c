#include "rooms/common/storage.h"

#include "base/json_read.h"

enum { OUTBOX_MAX_BYTES = 64 << 20 };

void storage_write(struct hub *hub, const char *operation, json_t *arguments,
                   void (*call)(void *hub, uint64_t id, const json_t *answer), uint64_t id) {
    outbox_weigh(&hub->outbox, WRITE_WEIGHT);
    hub->ports.store.write(hub->ports.store.self, operation, arguments,
                           (struct store_reply){call, hub, id});
}

void storage_write_first(struct hub *hub, const char *operation, json_t *arguments,
                         void (*call)(void *hub, uint64_t id, const json_t *answer)) {
    storage_write(hub, operation, arguments, call, 0);
    store_await_last_write(&hub->ports.store);
}

/* NULL on a single server. */
static const struct cluster_port *cluster_for_write(struct hub *hub) {
    if (hub->ports.cluster)
        outbox_weigh(&hub->outbox, WRITE_WEIGHT);
    return hub->ports.cluster;
}

void storage_claim_room(struct hub *hub, const char *code, int64_t created_at,
                        void (*call)(void *hub, uint64_t id, const json_t *answer), uint64_t id) {
    const struct cluster_port *cluster = cluster_for_write(hub);
    if (cluster)
        cluster->claim_room(cluster->self, code, (struct store_reply){call, hub, id});
    else
        storage_write(hub, "claim_room",
                      json_pack("{ss sI}", "code", code, "at", (json_int_t)created_at), call, id);
}

void storage_load_room(struct hub *hub, const char *code, struct payer payer,
                       void (*call)(void *hub, uint64_t id, const json_t *answer), uint64_t id) {
    const struct cluster_port *cluster = cluster_for_write(hub);
    if (cluster)
        cluster->load_room(cluster->self, code, payer, (struct store_reply){call, hub, id});
    else
        storage_write(hub, "load_room", json_pack("{ss}", "code", code), call, id);
}

void storage_save_room(struct hub *hub, const struct saved_room *room) {
    const struct cluster_port *cluster = cluster_for_write(hub);
    if (cluster)
        cluster->save_room(cluster->self, room);
    else
        storage_write(hub, "save_room",
                      json_pack("{ss so ss? sb sI}", "code", room->code, "state",
                                json_string_nocheck(room->state), "match",
                                room->match[0] ? room->match : NULL, "resting", room->resting, "at",
                                (json_int_t)hub_unix_ms(hub)),
                      NULL, 0);
}

void storage_finish_match(struct hub *hub, json_t *result) {
    const struct cluster_port *cluster = cluster_for_write(hub);
    if (cluster) {
        cluster->finish_match(cluster->self, result);
        json_decref(result);
    } else {
        storage_write(hub, "finish_match", result, NULL, 0);
    }
}

void storage_delete_room(struct hub *hub, const char *code) {
    const struct cluster_port *cluster = cluster_for_write(hub);
    if (cluster)
        cluster->delete_room(cluster->self, code);
    else
        storage_write(hub, "delete_room", json_pack("{ss}", "code", code), NULL, 0);
}

bool storage_check_answer(const json_t *answer, struct refusal *why) {
    const json_t *error = json_object_get(answer, "error");
    if (!error)
        return true;
    refusal_set(why, json_text_at(error, "code"), json_text_at(error, "field"), "%s",
                json_text_at(error, "message"));
    why->has_limit = json_object_get(error, "limit");
    why->limit = json_int_at(error, "limit");
    return false;
}

bool storage_is_backed_up(const struct hub *hub) {
    return hub->storage_failing || outbox_bytes(&hub->outbox) > OUTBOX_MAX_BYTES;
}
