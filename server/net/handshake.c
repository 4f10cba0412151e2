/* Hands a socket to libwebsockets, with a handshake that is written here: of the client's own
 * request, its HTTP parser sees only the key.
 */
#include "net/headers.h"
#include "net/internal.h"

enum { KEY_MAX_BYTES = 64, PROTOCOL_SIZE = 128 };

struct handshake {
    struct connection *connection; /* NULL once libwebsockets has taken it. */
    const struct caller *caller;
    char protocol[PROTOCOL_SIZE];
};

bool handshake_is_valid(const struct connection *connection) {
    static const char base64[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=-_";
    const char *key = connection_header(connection, HEADER_WEBSOCKET_KEY);
    size_t length = strlen(key);
    return text_is_word(connection_header(connection, HEADER_UPGRADE), "websocket") &&
           strcmp(connection->http->parser.method, "GET") == 0 && length > 0 &&
           length <= KEY_MAX_BYTES && strspn(key, base64) == length;
}

void handshake_begin(struct connection *connection, const struct caller *caller) {
    struct net *net = connection->net;
    struct handshake handshake = {.connection = connection, .caller = caller};
    header_choose_protocol(connection_header(connection, HEADER_WEBSOCKET_PROTOCOL),
                           net->protocols[0].name, handshake.protocol, sizeof handshake.protocol);
    struct buffer bytes = {0};
    buffer_printf(
        &bytes,
        "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n",
        connection_header(connection, HEADER_WEBSOCKET_KEY));
    /* Frames that did not wait for the answer. */
    buffer_append(&bytes, connection->input.data, connection->input.length);
    buffer_free(&connection->input);
    http_socket_release(connection);
    connection->state = WS_OPENING;
    net->handshake = &handshake;
    /* It answers before it returns. A failure closes the socket, and any wsi with its connection.
     */
    lws_adopt_socket_vhost_readbuf(net->vhost, connection->descriptor, bytes.data, bytes.length);
    net->handshake = NULL;
    if (handshake.connection)
        teardown_free(connection);
    buffer_free(&bytes);
}

void handshake_on_adopted(struct lws *wsi) {
    struct net *net = lws_context_user(lws_get_context(wsi));
    struct connection *connection = net->handshake ? net->handshake->connection : NULL;
    if (!connection)
        return;
    connection->wsi = wsi;
    lws_set_wsi_user(wsi, connection);
    net->handshake->connection = NULL;
}

int handshake_add_headers(struct connection *connection, struct lws_process_html_args *room) {
    const struct handshake *handshake = connection->net->handshake;
    if (!handshake)
        return -1;
    struct buffer lines = {0};
    reply_write_date(&lines);
    /* A client that offered any fails unless one is chosen; the messages are the same for all. */
    if (handshake->protocol[0])
        buffer_printf(&lines, "Sec-WebSocket-Protocol: %s\r\n", handshake->protocol);
    bool fits = lines.length < (size_t)room->max_len;
    if (fits)
        room->p = stpcpy(room->p, buffer_text(&lines));
    buffer_free(&lines);
    return fits ? 0 : -1;
}

void handshake_on_done(struct connection *connection) {
    websocket_on_open(connection, connection->net->handshake->caller);
}
