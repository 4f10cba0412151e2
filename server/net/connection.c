/* The table of connections, and how many each address has. */
#include "base/alloc.h"
#include "base/log.h"
#include "net/internal.h"

#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

enum { SLOT_BITS = 20, DEADLINE_GRAIN_MS = 250, SPARE_OUTPUT_MAX_BYTES = 512 };
/* Unfinished requests: an ordinary one is never refused, and a large one only past these sums. */
enum {
    ORDINARY_INPUT_BYTES = 4096,
    INPUT_AN_ADDRESS_BYTES = 8 << 20,
    INPUT_TOTAL_BYTES = 64 << 20
};
#define SLOT_MASK ((UINT64_C(1) << SLOT_BITS) - 1)
static_assert(NET_MAX_CONNECTIONS <= SLOT_MASK, "every slot must fit in an id");

struct address_count {
    int connections;
    size_t held_input_bytes;
    char key[ADDRESS_SIZE];
};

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

bool connection_count_against(struct connection *connection, const struct address *address) {
    struct net *net = connection->net;
    if (!net->settings.rate_limits || connection->count)
        return true;
    char key[ADDRESS_SIZE];
    address_key(address, key);
    struct address_count *count = map_get_text(&net->address_counts, key);
    if (!count) {
        count = alloc_zeroed(1, sizeof *count);
        text_copy(count->key, sizeof count->key, key);
        map_add_text(&net->address_counts, key, count);
    } else if (count->connections >= net->settings.max_connections_per_address) {
        if (net_note_refusal(net, NET_TOO_MANY_CONNECTIONS))
            log_warning("refused a connection from %s, which has %d: raise "
                        "max-connections-per-address, or name a proxy in trusted-proxies",
                        key, count->connections);
        return false;
    }
    count->connections++;
    count->held_input_bytes += connection->http ? connection->http->held_bytes : 0;
    connection->count = count;
    return true;
}

bool connection_hold_input(struct connection *connection, size_t bytes) {
    struct address_count *count = connection->count;
    size_t growth = bytes - connection->http->held_bytes; /* Wraps round if it shrinks. */
    connection->http->held_bytes = bytes;
    connection->net->held_input_bytes += growth;
    if (count)
        count->held_input_bytes += growth;
    return bytes <= ORDINARY_INPUT_BYTES ||
           (connection->net->held_input_bytes <= INPUT_TOTAL_BYTES &&
            (!count || count->held_input_bytes <= INPUT_AN_ADDRESS_BYTES));
}

void connection_destroy(struct connection *connection) {
    struct net *net = connection->net;
    if (connection->http) {
        http_socket_release(connection);
        close(connection->descriptor);
    }
    websocket_leave_hub(connection);
    if (connection->count && --connection->count->connections == 0)
        free(map_remove_text(&net->address_counts, connection->count->key));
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

void connection_hang_up(struct connection *connection) {
    if (connection->http) {
        connection_destroy(connection);
        return;
    }
    if (connection->state == CONNECTION_GONE)
        return;
    connection->state = CONNECTION_GONE;
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

void connection_abort(struct connection *connection) {
    if (connection->state == CONNECTION_GONE)
        return;
    struct linger reset = {.l_onoff = 1, .l_linger = 0};
    setsockopt(connection->descriptor, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    /* libwebsockets would wait to send what it holds; this makes that send fail. */
    shutdown(connection->descriptor, SHUT_RDWR);
    connection_hang_up(connection);
}
