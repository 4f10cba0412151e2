#include "cluster/directory/owned_keys.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "cluster/nats/streams.h"

#include <stdlib.h>

enum { REFRESH_MS = DIRECTORY_TTL_MS * 2 / 5 };

struct owned_key {
    struct owned_keys *keys;
    struct cluster *cluster;
    struct owned_key *next_changed;
    char key[2 * ID_SIZE];
    json_t *value;
    bool lasting, changed;
    struct pending_write *pending, *sent_pending;
    struct link_call put;
    struct timer refresh;
};

static void free_key(void *value) {
    struct owned_key *owned = value;
    link_cancel(&owned->put);
    timers_cancel(&owned->cluster->timers, &owned->refresh);
    pending_write_release(owned->pending);
    pending_write_release(owned->sent_pending);
    json_decref(owned->value);
    free(owned);
}

static void queue(struct owned_key *owned) {
    owned->next_changed = owned->keys->changed;
    owned->keys->changed = owned;
}

static void mark_changed(struct owned_key *owned) {
    if (!owned->changed && !owned->put.id) {
        owned->keys->unstored++;
        queue(owned);
    }
    owned->changed = true;
}

static void refresh(struct timer *timer) {
    mark_changed(CONTAINER_OF(timer, struct owned_key, refresh));
}

static void take_acknowledgement(struct link_call *call, const json_t *answer) {
    (void)answer;
    struct owned_key *owned = CONTAINER_OF(call, struct owned_key, put);
    buffer_free(&call->data);
    pending_write_release(owned->sent_pending);
    owned->sent_pending = NULL;
    if (owned->changed) {
        queue(owned);
        return;
    }
    owned->keys->unstored--;
    if (owned->lasting)
        node_set_timer(owned->cluster, &owned->refresh, REFRESH_MS, refresh);
    else
        free_key(map_remove_text(&owned->keys->by_key, owned->key));
}

void owned_keys_put(struct owned_keys *keys, struct cluster *cluster, const char *prefix,
                    const char *name, json_t *value, enum owned_key_kind kind) {
    struct owned_key fresh = {.keys = keys, .cluster = cluster};
    snprintf(fresh.key, sizeof fresh.key, "%s.%s", prefix, name);
    struct owned_key *owned = map_get_text(&keys->by_key, fresh.key);
    if (!owned) {
        owned = alloc_zeroed(1, sizeof *owned);
        *owned = fresh;
        map_add_text(&keys->by_key, owned->key, owned);
    }
    json_decref(owned->value);
    owned->value = value;
    owned->lasting = kind != OWNED_KEY_ONCE;
    if (kind == OWNED_KEY_AWAITED && !owned->pending)
        owned->pending = pending_writes_add(&cluster->pending_writes, cluster->now_ms);
    mark_changed(owned);
}

void owned_keys_flush(struct owned_keys *keys) {
    while (keys->changed) {
        struct owned_key *owned = keys->changed;
        keys->changed = owned->next_changed;
        owned->changed = false;
        owned->sent_pending = owned->pending;
        owned->pending = NULL;
        json_write_value(stream_begin_publish(&owned->put, DIRECTORY_SUBJECTS, owned->key), NULL,
                         owned->value);
        link_call(owned->cluster->link, &owned->put, take_acknowledgement);
    }
}

void owned_keys_clear(struct owned_keys *keys) {
    map_free(&keys->by_key, free_key);
    *keys = (struct owned_keys){0};
}
