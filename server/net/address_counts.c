/* How many connections each address has, and how much its unfinished requests hold. */
#include "base/alloc.h"
#include "base/log.h"
#include "net/internal.h"

#include <stdlib.h>

/* An ordinary request is never refused, and a large one only past these sums. */
enum {
    ORDINARY_INPUT_BYTES = 4096,
    INPUT_AN_ADDRESS_BYTES = 8 << 20,
    INPUT_TOTAL_BYTES = 64 << 20
};
/* A browser keeps six connections open for a while after it has loaded the page. */
enum { KEPT_FOR_EACH_ALLOWED = 3 };

struct address_count {
    int connections, kept;
    size_t held_input_bytes;
    uint64_t key;
    int64_t suspected_ms;
};

static bool has_room(struct net *net, const struct address_count *count, const char *key) {
    int64_t left = (int64_t)net->settings.max_connections - (int64_t)net->stats.connections + 1;
    bool has_all = count->connections >= net->settings.max_connections_per_address;
    if (!has_all && holdings_leave_room(count->connections + count->kept, left))
        return true;
    if (refusals_note(net, NET_TOO_MANY_CONNECTIONS))
        log_warning("refused a connection from %s, which has %d: raise %s, or name a proxy in "
                    "trusted-proxies",
                    key, count->connections,
                    has_all ? "max-connections-per-address" : "max-connections");
    return false;
}

bool address_counts_add(struct connection *connection, const char *key) {
    struct net *net = connection->net;
    if (connection->count)
        return true;
    uint64_t number = connection->payer.address = payer_key(key);
    if (!net->settings.rate_limits)
        return true;
    struct address_count *count = map_get(&net->address_counts, &number, sizeof number);
    if (!count) {
        count = alloc_zeroed(1, sizeof *count);
        count->key = number;
        map_add(&net->address_counts, &number, sizeof number, count);
    } else if (!has_room(net, count, key)) {
        return false;
    }
    count->connections++;
    count->held_input_bytes += connection->http ? connection->http->held_bytes : 0;
    connection->count = count;
    return true;
}

void address_counts_keep(struct connection *connection) {
    struct address_count *count = connection->count;
    if (!count || connection->kept ||
        count->kept / KEPT_FOR_EACH_ALLOWED >=
            connection->net->settings.max_connections_per_address)
        return;
    connection->kept = true;
    count->kept++;
    count->connections--;
}

bool address_counts_add_websocket(struct connection *connection, const char *key) {
    if (!connection->kept)
        return address_counts_add(connection, key);
    if (!has_room(connection->net, connection->count, key))
        return false;
    connection->kept = false;
    connection->count->kept--;
    connection->count->connections++;
    return true;
}

void address_counts_remove(struct connection *connection) {
    struct address_count *count = connection->count;
    if (!count)
        return;
    *(connection->kept ? &count->kept : &count->connections) -= 1;
    if (count->kept + count->connections == 0)
        free(map_remove(&connection->net->address_counts, &count->key, sizeof count->key));
}

bool address_counts_hold_input(struct connection *connection, size_t bytes) {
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

bool address_counts_take_suspicion(const struct connection *connection) {
    enum { MANY_SOCKETS = 16, AGAIN_AFTER_MS = 50 };
    struct address_count *count = connection->count;
    int64_t now_ms = net_now_ms(connection->net);
    if (count->connections < MANY_SOCKETS || now_ms < count->suspected_ms + AGAIN_AFTER_MS)
        return false;
    count->suspected_ms = now_ms;
    return true;
}
