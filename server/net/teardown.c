/* The ways in which a connection ends, and what it gives back when it does. */
#include "base/alloc.h"
#include "net/internal.h"

#include <unistd.h>

enum { CLOSE_WAIT_MS = 5000 };

void teardown_leave_hub(struct connection *connection) {
    void *client = connection->client;
    if (!client)
        return;
    connection->client = NULL;
    connection->net->stats.websockets--;
    connection->net->called_handler = true;
    connection->net->handlers.sockets.disconnect(client);
}

void teardown_free(struct connection *connection) {
    if (connection->http) {
        http_socket_release(connection);
        close(connection->descriptor);
    }
    teardown_leave_hub(connection);
    read_turns_forget(connection);
    unread_set(connection, 0);
    address_counts_remove(connection);
    connection_remove(connection);
}

void teardown_hang_up(struct connection *connection) {
    if (connection->http) {
        teardown_free(connection);
        return;
    }
    if (connection->state == CONNECTION_GONE)
        return;
    connection->state = CONNECTION_GONE;
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

void teardown_abort(struct connection *connection) {
    if (connection->state == CONNECTION_GONE)
        return;
    struct linger reset = {.l_onoff = 1, .l_linger = 0};
    setsockopt(connection->descriptor, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
    /* libwebsockets would wait to send what it holds; this makes that send fail. */
    shutdown(connection->descriptor, SHUT_RDWR);
    teardown_hang_up(connection);
}

static void give_up_closing(struct timer *timer) {
    teardown_abort(CONTAINER_OF(timer, struct connection, deadline));
}

void teardown_begin_closing(struct connection *connection, enum connection_state state) {
    connection->state = state;
    connection_set_deadline(connection, net_now_ms(connection->net) + CLOSE_WAIT_MS,
                            give_up_closing);
    connection_mark(connection);
}

void teardown_stop_writing(struct connection *connection) {
    if (connection->state != WS_OPEN && connection->state != WS_CLOSING)
        return;
    connection_clear_output(connection);
    teardown_begin_closing(connection, WS_CLOSED);
}
