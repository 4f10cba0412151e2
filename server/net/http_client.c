#include "net/http_client.h"

#include "base/alloc.h"

#include <libwebsockets.h>
#include <stdlib.h>
#include <uv.h>

enum { POLL_MS = 50, READ_BYTES = 2048 };

struct exchange {
    const struct http_post *post;
    struct http_answer *answer;
    struct lws_context *context;
    lws_sorted_usec_list_t alarm;
    bool connected, sent, untrusted, ended;
};

static bool add_header(struct lws *socket, const char *name, const char *value, unsigned char **at,
                       unsigned char *end) {
    return lws_add_http_header_by_name(socket, (const unsigned char *)name,
                                       (const unsigned char *)value, (int)strlen(value), at,
                                       end) == 0;
}

static int add_headers(const struct http_post *post, struct lws *socket, unsigned char **at,
                       unsigned char *end) {
    for (size_t i = 0; post->headers[i][0]; i++)
        if (!add_header(socket, post->headers[i][0], post->headers[i][1], at, end))
            return -1;
    lws_client_http_body_pending(socket, 1);
    lws_callback_on_writable(socket);
    return lws_add_http_header_content_length(socket, post->body_length, at, end);
}

static int send_body(const struct http_post *post, struct lws *socket) {
    unsigned char *padded = alloc_zeroed(LWS_PRE + post->body_length, 1);
    memcpy(padded + LWS_PRE, post->body, post->body_length);
    lws_client_http_body_pending(socket, 0);
    int written = lws_write(socket, padded + LWS_PRE, post->body_length, LWS_WRITE_HTTP_FINAL);
    free(padded);
    return written < 0 ? -1 : 0;
}

static void read_head(struct exchange *exchange, struct lws *socket) {
    struct http_answer *answer = exchange->answer;
    answer->status = (int)lws_http_client_http_response(socket);
    lws_hdr_copy(socket, answer->retry_after, sizeof answer->retry_after,
                 WSI_TOKEN_HTTP_RETRY_AFTER);
    /* It has no body, but the library would wait for one. */
    exchange->ended = answer->status == HTTP_STATUS_NO_CONTENT;
}

static void keep_body(struct exchange *exchange, const char *bytes, size_t count) {
    char *body = exchange->answer->body;
    size_t length = strlen(body), room = sizeof exchange->answer->body - length;
    snprintf(body + length, room, "%.*s", (int)count, bytes);
    exchange->ended = count >= room;
}

static int read_more(struct lws *socket) {
    char bytes[LWS_PRE + READ_BYTES], *start = bytes + LWS_PRE;
    int count = READ_BYTES;
    return lws_http_client_read(socket, &start, &count) < 0 ? -1 : 0;
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    (void)user;
    struct exchange *exchange = socket ? lws_context_user(lws_get_context(socket)) : NULL;
    if (!exchange || exchange->ended)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        /* `length` is OpenSSL's verdict, which stands. The error that follows names no cause. */
        exchange->untrusted |= length == 0;
        return 0;
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        exchange->connected = true;
        return add_headers(exchange->post, socket, in, *(unsigned char **)in + length);
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE:
        if (exchange->sent)
            return 0;
        exchange->sent = true;
        return send_body(exchange->post, socket);
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        read_head(exchange, socket);
        return 0;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP:
        return read_more(socket);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        keep_body(exchange, in, length);
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
        exchange->ended = true;
        return 0;
    default:
        return 0;
    }
}

static const struct lws_protocols protocols[] = {{.name = "post", .callback = on_event}, {0}};

/* lws_service ignores its timeout, and goes to sleep again after a timer that is already due. */
static void on_alarm(lws_sorted_usec_list_t *alarm) {
    lws_cancel_service(CONTAINER_OF(alarm, struct exchange, alarm)->context);
}

static void run(struct exchange *exchange) {
    const struct http_post *post = exchange->post;
    uint64_t give_up_ns = uv_hrtime() + (uint64_t)post->timeout_ms * 1000000;
    struct lws_client_connect_info info = {.context = exchange->context,
                                           .address = post->url->host,
                                           .port = post->url->port,
                                           .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT |
                                                             (post->url->tls ? LCCSCF_USE_SSL : 0),
                                           .path = post->url->path,
                                           .host = post->url->authority,
                                           .method = "POST",
                                           .local_protocol_name = protocols[0].name,
                                           .alpn = "http/1.1"};
    if (!lws_client_connect_via_info(&info))
        exchange->ended = true;
    while (!exchange->ended && !*post->stopping && uv_hrtime() < give_up_ns) {
        lws_sul_schedule(exchange->context, 0, &exchange->alarm, on_alarm, POLL_MS * LWS_US_PER_MS);
        lws_service(exchange->context, 0);
        lws_sul_cancel(&exchange->alarm);
    }
}

/* In our own words, since the library's may name the host. */
static const char *name_fault(const struct exchange *exchange) {
    if (exchange->untrusted)
        return "its certificate is untrusted, expired or for another name";
    if (!exchange->ended)
        return "it did not answer in time";
    return exchange->connected ? "it closed the connection without an answer"
                               : "there is no such host, or it took no connection";
}

void http_client_post(const struct http_post *post, struct http_answer *answer) {
    *answer = (struct http_answer){.fault = "the HTTP client could not start"};
    struct exchange exchange = {.post = post, .answer = answer};
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .options = post->url->tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
        .fd_limit_per_thread = 16,
        /* Past its default of 4 KB, an answer would count as none, and the post be repeated. */
        .max_http_header_data = 32768,
        /* Longer than ours, which is then the one that counts. */
        .timeout_secs = (unsigned)post->timeout_ms / 1000 + 5,
        /* Otherwise it obeys `http_proxy` but not `no_proxy`, even for a server on the LAN. */
        .http_proxy_address = "",
        .user = &exchange};
    exchange.context = lws_create_context(&info);
    if (!exchange.context)
        return;
    run(&exchange);
    answer->fault = answer->status ? NULL : name_fault(&exchange);
    exchange.ended = true;
    lws_context_destroy(exchange.context);
}
