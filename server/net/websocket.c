/* A WebSocket's life: whole messages to the hub, pings, and closing with a code. */
#include "base/alloc.h"
#include "net/internal.h"

#include <netinet/tcp.h>

enum {
    PING_AFTER_MS = 10000, /* Late, since pings are most of what an idle connection costs. */
    PONG_WAIT_MS = 5000,
    CLOSE_REASON_SIZE = 124,
    LARGE_REST_BYTES = 512,   /* Of a message: more than a few turns would read. */
    KERNEL_SEND_BYTES = 65536 /* Else a client that stops reading pins megabytes in the kernel. */
};

static void check_silence(struct timer *timer);

/* For a client that does not echo our ping. libwebsockets tells us of neither its pings nor its
 * empty pongs, so ask the kernel what came. One that keeps no figures leaves them at 0. */
static bool heard_since_ping(const struct connection *connection) {
#ifdef __linux__
    struct tcp_info info = {0};
    socklen_t size = sizeof info;
    return getsockopt(connection->descriptor, IPPROTO_TCP, TCP_INFO, &info, &size) == 0 &&
           info.tcpi_snd_mss > 0 && info.tcpi_last_data_recv < PING_AFTER_MS + PONG_WAIT_MS;
#else
    (void)connection;
    return false;
#endif
}

static void ping(struct connection *connection) {
    connection->pinged = true;
    connection_set_deadline(connection, net_now_ms(connection->net) + PONG_WAIT_MS, check_silence);
    /* libwebsockets drops an empty pong, and wants any other in UTF-8. */
    send_queue_add(connection, FRAME_PING, "?", 1);
}

/* A message only notes its time: the deadline moves when it fires. */
static void check_silence(struct timer *timer) {
    struct connection *connection = CONTAINER_OF(timer, struct connection, deadline);
    if (connection->state != WS_OPEN)
        return;
    if (net_now_ms(connection->net) < connection->active_ms + PING_AFTER_MS) {
        connection_set_deadline(connection, connection->active_ms + PING_AFTER_MS, check_silence);
    } else if (!connection->pinged || heard_since_ping(connection)) {
        ping(connection);
    } else {
        connection->net->stats.refusals[NET_SILENT]++;
        websocket_close(connection, CLOSE_SILENT, "no frame for 15 s");
    }
}

void websocket_on_open(struct connection *connection, const struct caller *caller) {
    struct net *net = connection->net;
    int send_bytes = KERNEL_SEND_BYTES;
    setsockopt(connection->descriptor, SOL_SOCKET, SO_SNDBUF, &send_bytes, sizeof send_bytes);
    connection->state = WS_OPEN;
    connection->active_ms = net_now_ms(net);
    connection_set_deadline(connection, connection->active_ms + PING_AFTER_MS, check_silence);

    const char *token = caller->cookies.list[COOKIE_OWN].token;
    if (!token[0])
        token = caller->cookies.list[COOKIE_SHARED].token;
    net->stats.websockets++;
    net->called_handler = true;
    connection->client = net->handlers.sockets.connect(
        net->handlers.sockets.self, connection->id, caller->key,
        (struct socket_credentials){token, caller->proxy_user, caller->near});
}

static void refuse_message(struct connection *connection, int code, const char *reason) {
    connection->net->stats.refusals[NET_BAD_MESSAGE]++;
    buffer_free(&connection->input);
    websocket_close(connection, code, reason);
}

int websocket_on_data(struct connection *connection, const char *bytes, size_t length) {
    read_turns_note_data(connection);
    if (connection->state != WS_OPEN)
        return 0;
    struct net *net = connection->net;
    struct buffer *pieces = &connection->input;
    connection->active_ms = net_now_ms(net);
    connection->pinged = false;
    if (lws_frame_is_binary(connection->wsi)) {
        refuse_message(connection, LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE, "send text, not binary");
        return 0;
    }
    size_t to_come = lws_remaining_packet_payload(connection->wsi);
    if (to_come > MESSAGE_MAX_BYTES || pieces->length + length + to_come > MESSAGE_MAX_BYTES) {
        refuse_message(connection, CLOSE_TOO_BIG, "a message may be 64 KB");
        return 0;
    }
    if (!lws_is_final_fragment(connection->wsi)) {
        if (to_come > LARGE_REST_BYTES)
            read_turns_begin(connection);
        buffer_append(pieces, bytes, length);
        return 0;
    }
    net->stats.messages_received++;
    net->called_handler = true;
    if (pieces->length == 0) {
        net->handlers.sockets.receive(connection->client, length ? bytes : "", length);
        return 0;
    }
    buffer_append(pieces, bytes, length);
    net->handlers.sockets.receive(connection->client, pieces->data, pieces->length);
    buffer_free(pieces);
    return 0;
}

int websocket_on_peer_close(struct connection *connection) {
    teardown_stop_writing(connection);
    return connection->sent_close ? -1 : 0;
}

/* The frame is our own. libwebsockets loses the code on most of its ways to close, and the others
 * take time that grows with the square of how many close at once: half a minute for 10,000. */
void websocket_close(struct connection *connection, int code, const char *reason) {
    if (connection->state != WS_OPEN)
        return;
    char payload[2 + CLOSE_REASON_SIZE] = {(char)(code >> 8), (char)code};
    text_copy(payload + 2, CLOSE_REASON_SIZE, reason ? reason : "");
    teardown_begin_closing(connection, WS_CLOSING);
    send_queue_add(connection, FRAME_CLOSE, payload, 2 + strlen(payload + 2));
}

void websocket_flush_closing(struct connection *connection) {
    bool written = connection->state != WS_CLOSED && send_queue_write(connection);
    /* The room hears at once, however long the closing takes. */
    teardown_leave_hub(connection);
    if (written && connection->state == WS_CLOSING) {
        connection->state = WS_CLOSED;
        connection->sent_close = true;
        /* Reading goes on until the peer closes too, or a reset could destroy the frame. */
        shutdown(connection->descriptor, SHUT_WR);
    }
}
