/* An HTTP request, from its headers to its handler, and the gate in front of the WebSocket. */
#include "base/alloc.h"
#include "base/log.h"
#include "net/internal.h"

#include <ctype.h>

enum { HANDLER_TIMEOUT_MS = 30000, DISCARD_MS = 2000 };

/* A first visit fetches some hundred files, and a whole class may share an address. */
static const struct rate_rule request_rate = {.burst = 6000, .interval_ms = 5};

static const struct http_refusal not_found = {404, "not_found", "There is nothing at that path"};
static const struct http_refusal rate_limited = {429, "rate_limited",
                                                 "Your address makes too many requests"};
static const struct http_refusal address_full = {429, "too_many_connections",
                                                 "Your address has too many connections open"};
static const struct http_refusal foreign_origin = {403, "foreign_origin",
                                                   "A page from that Origin may not connect"};
static const struct http_refusal slow_request = {408, "slow_request",
                                                 "The request did not arrive within 10 s"};
static const struct http_refusal pipelined_body = {400, "pipelined_body",
                                                   "A request with a body cannot be pipelined"};
static const struct http_refusal no_answer = {503, "busy", "The server is busy: try again"};

static void on_deadline(struct timer *timer) {
    struct connection *connection = CONTAINER_OF(timer, struct connection, deadline);
    if (connection->state == HTTP_HANDLING) {
        reply_queue_refusal(connection, &no_answer);
        return;
    }
    if (connection->state == HTTP_READING)
        reply_send_refusal(connection->descriptor, &slow_request, false);
    if (connection->state == HTTP_READING ||
        (connection->state == HTTP_IDLE && !connection->reused))
        connection->net->stats.refusals[NET_SLOW_REQUEST]++;
    connection_hang_up(connection);
}

static void enter(struct connection *connection, enum connection_state state, int timeout_ms) {
    connection->state = state;
    connection_set_deadline(connection, net_now_ms(connection->net) + timeout_ms, on_deadline);
}

void http_await_request(struct connection *connection, int timeout_ms) {
    enter(connection, HTTP_IDLE, timeout_ms);
}

static bool take_request_token(struct net *net, const char *address) {
    if (!net->settings.rate_limits ||
        rate_take(rate_table_bucket(net->request_rates, address), request_rate, 1, net_now_ms(net)))
        return true;
    if (net_note_refusal(net, NET_RATE_LIMITED))
        log_warning("refused a request from %s, which makes too many", address);
    return false;
}

static void log_foreign_origin(struct net *net, const struct caller *caller) {
    if (net_note_refusal(net, NET_FOREIGN_ORIGIN))
        log_warning("foreign Origin \"%s\" from %s: this server was reached as Host \"%s\". If the "
                    "page is yours, have the proxy pass Host on, or add it to allowed-origins",
                    caller->origin, caller->key, caller->host);
}

/* What follows the base path, from its last "/"; NULL for a path outside it. */
static const char *path_within_base(const struct net *net, const char *path) {
    size_t length = strlen(net->settings.base_path);
    return strncmp(path, net->settings.base_path, length) == 0 ? path + length - 1 : NULL;
}

static const struct http_refusal *check_websocket(struct connection *connection) {
    struct net *net = connection->net;
    struct parsed_request parsed;
    const struct http_refusal *refusal = request_read(connection, &parsed);
    if (refusal)
        return refusal;
    if (!take_request_token(net, parsed.caller.key))
        return &rate_limited;
    const char *path = path_within_base(net, parsed.path);
    if (!path || strcmp(path, "/ws") != 0)
        return &not_found;
    if (parsed.caller.foreign_origin) {
        log_foreign_origin(net, &parsed.caller);
        return &foreign_origin;
    }
    return connection_count_against(connection, &parsed.caller.address) ? NULL : &address_full;
}

/* libwebsockets would upgrade any path, and to HTTP/2 too. */
int http_on_upgrade(struct connection *connection, char *protocol_name) {
    /* For a protocol that it does not know, it has answered and freed `protocol_name` already. */
    char asked[16];
    request_copy_header(connection->wsi, WSI_TOKEN_UPGRADE, ',', asked, sizeof asked);
    if (text_is_word(asked, "h2c")) {
        /* Java and curl offer this unasked. It compares the name again after this call, and serves
         * plain HTTP/1.1 if that matches nothing: there is no other way to decline. */
        protocol_name[0] = '-';
        return 0;
    }
    if (!text_is_word(asked, "websocket") || connection->state != HTTP_IDLE ||
        connection->net->stopping)
        return -1;
    connection_renumber(connection);
    const struct http_refusal *refusal = check_websocket(connection);
    if (!refusal)
        return 0;
    reply_send_refusal(connection->descriptor, refusal, false);
    return -1;
}

static void append_escaped(struct buffer *out, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        buffer_printf(out, isalnum(*at) || strchr("-._~", *at) ? "%c" : "%%%02X", *at);
}

/* The client's links are relative, so "/games" must become "/games/". */
static void redirect_to_base(struct connection *connection, const struct http_request *request) {
    struct buffer headers = {0};
    buffer_printf(&headers, "Location: %s", connection->net->settings.base_path);
    for (int i = 0; i < request->argument_count; i++) {
        buffer_append_char(&headers, i == 0 ? '?' : '&');
        append_escaped(&headers, request->arguments[i].name);
        buffer_append_char(&headers, '=');
        append_escaped(&headers, request->arguments[i].value);
    }
    buffer_append_text(&headers, "\r\n");
    reply_queue(connection,
                &(struct http_response){.status = 308, .headers = buffer_text(&headers)}, false);
    buffer_free(&headers);
}

static bool is_base_without_slash(const struct net *net, const char *path) {
    size_t length = strlen(net->settings.base_path) - 1;
    return strlen(path) == length && strncmp(path, net->settings.base_path, length) == 0;
}

static void route(struct connection *connection, struct parsed_request *parsed) {
    struct net *net = connection->net;
    struct http_request *request = &parsed->request;
    request->path = path_within_base(net, parsed->path);
    if (!take_request_token(net, request->address)) {
        reply_queue_refusal(connection, &rate_limited);
    } else if (is_base_without_slash(net, parsed->path)) {
        redirect_to_base(connection, request);
    } else if (!request->path) {
        reply_queue_refusal(connection, &not_found);
    } else {
        if (request->foreign_origin)
            log_foreign_origin(net, &parsed->caller);
        request->body = buffer_text(&connection->input);
        request->body_length = connection->input.length;
        net->called_handler = true;
        net->handlers.handle_request(net->handlers.self, request);
    }
}

static void dispatch(struct connection *connection) {
    enter(connection, HTTP_HANDLING, HANDLER_TIMEOUT_MS);
    /* Until the answer is out libwebsockets reads nothing, so a client that left would spin it. */
    lws_rx_flow_control(connection->wsi, 0);
    connection_drop_library_timeout(connection);
    struct parsed_request parsed;
    const struct http_refusal *refusal = request_read(connection, &parsed);
    if (refusal) {
        connection->net->stats.refusals[NET_BAD_REQUEST]++;
        reply_queue_refusal(connection, refusal);
    } else {
        route(connection, &parsed);
    }
    buffer_free(&connection->input);
}

static bool has_header(struct lws *wsi, enum lws_token_indexes header) {
    return lws_hdr_total_length(wsi, header) > 0;
}

static bool header_is(struct lws *wsi, enum lws_token_indexes header, const char *word) {
    char value[32];
    request_copy_header(wsi, header, ',', value, sizeof value);
    return text_is_word(value, word);
}

/* Without a length, these have no body; libwebsockets waits for one, so nothing can follow. */
static bool awaits_endless_body(struct lws *wsi) {
    return !has_header(wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH) &&
           (has_header(wsi, WSI_TOKEN_POST_URI) || has_header(wsi, WSI_TOKEN_PUT_URI) ||
            has_header(wsi, WSI_TOKEN_PATCH_URI));
}

/* After a header whose name begins a known one, such as "Content:", libwebsockets misses the next.
 * If that was the length, the body would be read as a request of its own, and on a connection that
 * a proxy shares out, its answer would go to someone else. */
static bool may_be_shared(const struct connection *connection) {
    return networks_contain(connection->net->settings.trusted_proxies, &connection->peer);
}

static void begin_request(struct connection *connection) {
    struct lws *wsi = connection->wsi;
    connection->net->stats.requests++;
    connection_renumber(connection);
    connection->http.head = has_header(wsi, WSI_TOKEN_HEAD_URI);
    connection->http.keep_alive = header_is(wsi, WSI_TOKEN_HTTP, "http/1.1") &&
                                  !header_is(wsi, WSI_TOKEN_CONNECTION, "close") &&
                                  !awaits_endless_body(wsi) && !may_be_shared(connection);
    /* What came in one read with an earlier request is replayed outside the poll phase. */
    connection->http.pipelined = connection->reused && !connection->net->polling;
}

static int refuse_body(struct connection *connection, const struct http_refusal *refusal,
                       bool can_discard) {
    connection->net->stats.refusals[NET_BAD_REQUEST]++;
    reply_send_refusal(connection->descriptor, refusal, connection->http.head);
    enter(connection, HTTP_DISCARDING, DISCARD_MS);
    return can_discard ? 0 : -1;
}

int http_on_headers(struct connection *connection) {
    struct lws *wsi = connection->wsi;
    if (connection->state != HTTP_IDLE || connection->net->stopping)
        return -1;
    begin_request(connection);
    int64_t length = 0;
    const struct http_refusal *refusal = request_read_body_length(wsi, &length);
    /* libwebsockets would give us such a request's own headers as its body, again and again. */
    if (connection->http.pipelined && (refusal || length > 0 || awaits_endless_body(wsi)))
        return refuse_body(connection, refusal ? refusal : &pipelined_body, false);
    if (refusal)
        return refuse_body(connection, refusal, length > 0 || awaits_endless_body(wsi));
    /* A POST of length 0 gets a completion; other requests without a body get none. */
    if (length == 0 && (!has_header(wsi, WSI_TOKEN_POST_URI) || awaits_endless_body(wsi))) {
        dispatch(connection);
        return 0;
    }
    connection->http.body_length = (uint32_t)length;
    enter(connection, HTTP_READING, REQUEST_TIMEOUT_MS);
    if (header_is(wsi, WSI_TOKEN_HTTP_EXPECT, "100-continue"))
        reply_send_continue(connection->descriptor);
    return 0;
}

int http_on_body(struct connection *connection, const char *bytes, size_t length) {
    if (connection->state != HTTP_READING)
        return 0;
    size_t missing = connection->http.body_length - connection->input.length;
    buffer_append(&connection->input, bytes, length < missing ? length : missing);
    /* libwebsockets 4.3 takes what follows a body for more of it, and then never completes. */
    if (length > missing) {
        connection->http.keep_alive = false;
        dispatch(connection);
    }
    return 0;
}

int http_on_body_end(struct connection *connection) {
    /* A second completion for one request repeats for ever unless it is refused. */
    if (connection->state != HTTP_READING || connection->net->stopping)
        return -1;
    dispatch(connection);
    return 0;
}
