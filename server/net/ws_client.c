#include "net/ws_client.h"

#include "base/alloc.h"
#include "base/buffer.h"

#include <libwebsockets.h>
#include <stdlib.h>

enum { MAX_RECEIVED_BYTES = 1 << 20, MAX_UNSENT_BYTES = 1 << 16 };

struct ws_client {
    struct url address;
    struct ws_client_events events;
    struct lws_context *context;
    struct lws *socket;
    bool active, open; /* From the start of an attempt, and from its handshake, to its end. */
    int close_code;
    bool untrusted;
    struct buffer received;
    struct buffer unsent; /* Messages, each with its NUL. */
    lws_sorted_usec_list_t alarm;
};

static void end_attempt(struct ws_client *client, const char *cause) {
    bool was_active = client->active;
    client->socket = NULL;
    client->active = client->open = false;
    client->received.length = client->unsent.length = 0;
    if (was_active)
        client->events.closed(client->events.owner, client->close_code, cause);
}

static int receive(struct ws_client *client, struct lws *socket, const void *bytes, size_t count) {
    if (client->received.length + count > MAX_RECEIVED_BYTES)
        return -1;
    buffer_append(&client->received, bytes, count);
    if (lws_is_final_fragment(socket) && lws_remaining_packet_payload(socket) == 0) {
        client->events.received(client->events.owner, buffer_text(&client->received),
                                client->received.length);
        client->received.length = 0;
    }
    return 0;
}

static int send_next(struct ws_client *client, struct lws *socket) {
    if (!client->unsent.length)
        return 0;
    size_t length = strlen(client->unsent.data);
    unsigned char *frame = alloc_zeroed(LWS_PRE + length + 1, 1);
    memcpy(frame + LWS_PRE, client->unsent.data, length + 1);
    int written = lws_write(socket, frame + LWS_PRE, length, LWS_WRITE_TEXT);
    free(frame);
    buffer_drop_front(&client->unsent, length + 1);
    if (client->unsent.length)
        lws_callback_on_writable(socket);
    return written < 0 ? -1 : 0;
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    (void)user;
    struct ws_client *client = socket ? lws_context_user(lws_get_context(socket)) : NULL;
    if (!client || !client->active)
        return 0;
    const unsigned char *bytes = in;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        client->open = true;
        client->socket = socket;
        client->events.opened(client->events.owner);
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return receive(client, socket, in, length);
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return send_next(client, socket);
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        client->close_code = length >= 2 ? bytes[0] << 8 | bytes[1] : 0;
        return 0;
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        /* `length` is OpenSSL's verdict, which stands. The error that follows names no cause. */
        client->untrusted |= length == 0;
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        if (client->untrusted)
            end_attempt(client, "its certificate is untrusted, expired or for another name");
        else
            end_attempt(client, in ? in : "no answer");
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
        end_attempt(client, "the connection was closed");
        return 0;
    default:
        return 0;
    }
}

static const struct lws_protocols protocols[] = {{.name = "client", .callback = on_event}, {0}};

struct ws_client *ws_client_create(const struct url *address, struct ws_client_events events) {
    struct ws_client *client = alloc_zeroed(1, sizeof *client);
    client->address = *address;
    client->events = events;
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_VALIDATE_UTF8 | LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT,
        .fd_limit_per_thread = 16,
        /* Otherwise it obeys `http_proxy` but not `no_proxy`, even for a server on the LAN. */
        .http_proxy_address = "",
        .user = client};
    client->context = lws_create_context(&info);
    if (!client->context) {
        free(client);
        return NULL;
    }
    return client;
}

void ws_client_destroy(struct ws_client *client) {
    client->active = false;
    lws_context_destroy(client->context);
    buffer_free(&client->received);
    buffer_free(&client->unsent);
    free(client);
}

void ws_client_connect(struct ws_client *client) {
    struct lws_client_connect_info info = {
        .context = client->context,
        .address = client->address.host,
        .port = client->address.port,
        .ssl_connection =
            LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (client->address.tls ? LCCSCF_USE_SSL : 0),
        .path = client->address.path,
        .host = client->address.authority,
        .local_protocol_name = protocols[0].name,
        .alpn = "http/1.1", /* Few proxies carry WebSockets over HTTP/2. */
        .pwsi = &client->socket};
    client->active = true;
    client->close_code = 0;
    client->untrusted = false;
    if (!lws_client_connect_via_info(&info))
        end_attempt(client, "no such host, or no way to it");
}

void ws_client_drop(struct ws_client *client) {
    struct lws *socket = client->socket;
    client->active = false;
    if (socket)
        lws_set_timeout(socket, PENDING_TIMEOUT_KILLED_BY_PARENT, LWS_TO_KILL_SYNC);
    end_attempt(client, NULL);
}

void ws_client_send(struct ws_client *client, const char *text) {
    if (!client->open || client->unsent.length > MAX_UNSENT_BYTES)
        return;
    buffer_append(&client->unsent, text, strlen(text) + 1);
    lws_callback_on_writable(client->socket);
}

bool ws_client_has_unsent(const struct ws_client *client) {
    return client->unsent.length > 0;
}

/* lws_service ignores its timeout, and goes to sleep again after a timer that is already due. */
static void on_alarm(lws_sorted_usec_list_t *alarm) {
    lws_cancel_service(CONTAINER_OF(alarm, struct ws_client, alarm)->context);
}

void ws_client_wait(struct ws_client *client, int timeout_ms) {
    lws_sul_schedule(client->context, 0, &client->alarm, on_alarm, timeout_ms * LWS_US_PER_MS);
    lws_service(client->context, 0);
    lws_sul_cancel(&client->alarm);
}
