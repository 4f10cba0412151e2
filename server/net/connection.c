/* The table of connections. */
#include "base/alloc.h"
#include "net/internal.h"

#include <assert.h>
#include <stdlib.h>

enum { SLOT_BITS = 20, DEADLINE_GRAIN_MS = 250, SPARE_OUTPUT_MAX_BYTES = 512, SOON_MS = 100 };
#define SLOT_MASK ((UINT64_C(1) << SLOT_BITS) - 1)
static_assert(NET_MAX_CONNECTIONS <= SLOT_MASK, "every slot must fit in an id");

static uint32_t slot_of(uint64_t id) {
    return (uint32_t)(id & SLOT_MASK);
}

struct connection *connection_create(struct net *net, int descriptor, struct address peer) {
    assert(net->stats.connections < (size_t)net->settings.max_connections);
    struct connection *connection = alloc_zeroed(1, sizeof *connection);
    connection->net = net;
    connection->descriptor = descriptor;
    connection->peer = peer;
    connection->id = net->free_count ? net->free_slots[--net->free_count] : net->slots_used++;
    connection_renumber(connection);
    net->slots[slot_of(connection->id)] = connection;
    net->stats.connections++;
    return connection;
}

void connection_renumber(struct connection *connection) {
    connection->id = ++connection->net->next_serial << SLOT_BITS | slot_of(connection->id);
}

struct connection *connection_find(const struct net *net, uint64_t id) {
    struct connection *connection = slot_of(id) < net->slots_used ? net->slots[slot_of(id)] : NULL;
    return connection && connection->id == id ? connection : NULL;
}

void connection_remove(struct connection *connection) {
    struct net *net = connection->net;
    timers_cancel(&net->timers, &connection->deadline);
    net->slots[slot_of(connection->id)] = NULL;
    net->free_slots[net->free_count++] = slot_of(connection->id);
    net->stats.connections--;
    connection_clear_output(connection);
    buffer_free(&connection->input);
    free(connection);
}

void connection_mark(struct connection *connection) {
    if (connection->marked)
        return;
    connection->marked = true;
    uint32_t slot = slot_of(connection->id);
    buffer_append(&connection->net->marked_slots, &slot, sizeof slot);
}

static void mark_waiting(struct timer *timer) {
    struct net *net = CONTAINER_OF(timer, struct net, soon);
    for (size_t at = 0; at < net->soon_slots.length; at += sizeof(uint32_t)) {
        uint32_t slot;
        memcpy(&slot, net->soon_slots.data + at, sizeof slot);
        struct connection *connection = net->slots[slot];
        if (connection && connection->marked_soon) {
            connection->marked_soon = false;
            connection_mark(connection);
        }
    }
    net->soon_slots.length = 0;
    net->next_soon_ms = net_now_ms(net) + SOON_MS;
}

/* After a quiet spell, that is in this very turn. */
void connection_mark_soon(struct connection *connection) {
    struct net *net = connection->net;
    if (connection->marked_soon)
        return;
    connection->marked_soon = true;
    uint32_t slot = slot_of(connection->id);
    buffer_append(&net->soon_slots, &slot, sizeof slot);
    if (!timer_is_set(&net->soon))
        timers_set(&net->timers, &net->soon, net->next_soon_ms, mark_waiting);
}

/* Rounded up, so that many connections share one wake-up of the loop. */
void connection_set_deadline(struct connection *connection, int64_t due_ms,
                             void (*fire)(struct timer *timer)) {
    int64_t grains = (due_ms + DEADLINE_GRAIN_MS - 1) / DEADLINE_GRAIN_MS;
    timers_set(&connection->net->timers, &connection->deadline, grains * DEADLINE_GRAIN_MS, fire);
}

void connection_clear_output(struct connection *connection) {
    struct net *net = connection->net;
    struct buffer *output = &connection->output;
    net->stats.queued_bytes -= output->length;
    if (!output->data || output->capacity > SPARE_OUTPUT_MAX_BYTES ||
        net->spare_count == COUNT_OF(net->spare_outputs)) {
        buffer_free(output);
        return;
    }
    output->length = 0;
    net->spare_outputs[net->spare_count++] = *output;
    *output = (struct buffer){0};
}
