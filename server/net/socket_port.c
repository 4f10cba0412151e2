/* The port through which the hub reaches WebSockets, and the bound on what may wait for one. */
#include "base/log.h"
#include "net/internal.h"

enum {
    QUEUE_MAX_BYTES = 2 << 20,
    EARLY_WRITE_BYTES = 65536 /* Also the bound on each queue of an address that has too much. */
};

static void drop_if_stalled(struct connection *connection) {
    struct net *net = connection->net;
    if (connection->output.length <=
        (unread_is_too_much(connection) ? EARLY_WRITE_BYTES : QUEUE_MAX_BYTES))
        return;
    if (refusals_note(net, NET_SLOW_READER))
        log_info("dropped a client that stopped reading, with %zu bytes waiting for it",
                 connection->output.length);
    connection_clear_output(connection);
    unread_set(connection, connection->library_bytes);
    websocket_close(connection, CLOSE_POLICY, "you stopped reading");
}

static void queue_message(struct net *net, socket_id socket, const char *message, size_t length,
                          void (*mark)(struct connection *connection)) {
    struct connection *connection = connection_find(net, socket);
    if (!connection || connection->state != WS_OPEN)
        return;
    net->stats.messages_sent++;
    send_queue_append(connection, FRAME_TEXT, message, length);
    mark(connection);
    /* A burst goes out as it comes, so that only a client that is behind can meet the bound. */
    if (connection->output.length > EARLY_WRITE_BYTES && !send_queue_write(connection))
        drop_if_stalled(connection);
}

static void port_send(void *self, socket_id socket, const char *message, size_t length) {
    queue_message(self, socket, message, length, connection_mark);
}

static void port_send_soon(void *self, socket_id socket, const char *message, size_t length) {
    queue_message(self, socket, message, length, connection_mark_soon);
}

static void port_close(void *self, socket_id socket, enum close_code code, const char *reason) {
    struct connection *connection = connection_find(self, socket);
    if (connection)
        websocket_close(connection, (int)code, reason);
}

static bool port_is_behind(void *self, socket_id socket) {
    const struct connection *connection = connection_find(self, socket);
    return connection && unread_holds_back(connection);
}

struct socket_port net_socket_port(struct net *net) {
    return (struct socket_port){.self = net,
                                .send = port_send,
                                .close = port_close,
                                .send_soon = port_send_soon,
                                .is_behind = port_is_behind};
}
