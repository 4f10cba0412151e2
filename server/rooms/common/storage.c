#include "rooms/common/storage.h"

#include "base/json_read.h"

enum { OUTBOX_MAX_BYTES = 64 << 20 };

void storage_write(struct hub *hub, const char *operation, json_t *arguments,
                   void (*call)(void *hub, uint64_t id, const json_t *answer), uint64_t id) {
    outbox_weigh(&hub->outbox, WRITE_WEIGHT);
    hub->ports.store.write(hub->ports.store.self, operation, arguments,
                           (struct store_reply){call, hub, id});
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
