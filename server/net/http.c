/* A whole request on its way to its handler, and the gate in front of the WebSocket. */
#include "base/log.h"
#include "net/headers.h"
#include "net/internal.h"
#include "net/target.h"

#include <ctype.h>

enum { BEARER_TOKEN_SIZE = 256 };

static const struct rate_rule request_rate = {.burst = 12000, .interval_ms = 3};

static const struct http_refusal not_found = {404, "not_found", "There is nothing at that path"};
static const struct http_refusal rate_limited = {429, "rate_limited",
                                                 "Your address makes too many requests"};
const struct http_refusal http_address_full = {429, "too_many_connections",
                                               "Your address has too many connections open"};
static const struct http_refusal foreign_origin = {403, "foreign_origin",
                                                   "A page from that Origin may not connect"};
static const struct http_refusal bad_upgrade = {
    400, "bad_upgrade", "The only Upgrade is websocket, by GET and with a Sec-WebSocket-Key"};

static struct rate_bucket *requests_of(const struct connection *connection) {
    return rate_table_numbered(connection->net->request_rates, 0, connection->payer.address);
}

/* A first visit fetches some hundred files, and a whole school may share an address. Those cost the
 * time of sending them, which the scheduler charges. */
void http_refund(const struct connection *connection) {
    if (connection->net->settings.rate_limits)
        rate_refund(requests_of(connection), request_rate);
}

static bool take_request_token(const struct connection *connection, const char *address) {
    struct net *net = connection->net;
    if (!net->settings.rate_limits ||
        rate_take(requests_of(connection), request_rate, 1, net_now_ms(net)))
        return true;
    if (refusals_note(net, NET_RATE_LIMITED))
        log_warning("refused a request from %s, which makes too many", address);
    return false;
}

static void log_foreign_origin(struct net *net, const struct caller *caller) {
    if (refusals_note(net, NET_FOREIGN_ORIGIN))
        log_warning(
            "foreign Origin \"%.255s\" from %s: this server was reached as Host \"%s\". If the "
            "page is yours, have the proxy pass Host on, or add it to allowed-origins",
            caller->origin, caller->key, caller->host);
}

/* What follows the base path, from its last "/"; NULL for a path outside it. */
static const char *path_within_base(const struct net *net, const char *path) {
    size_t length = strlen(net->settings.base_path);
    return strncmp(path, net->settings.base_path, length) == 0 ? path + length - 1 : NULL;
}

/* NULL, or why not. The path still has its base. */
static const struct http_refusal *admit(struct connection *connection, const struct caller *caller,
                                        struct http_request *request) {
    if (!take_request_token(connection, caller->key))
        return &rate_limited;
    const struct http_refusal *refusal = target_read(connection->http->parser.target.data, request);
    if (refusal)
        connection->net->stats.refusals[NET_BAD_REQUEST]++;
    return refusal;
}

static const struct http_refusal *check_websocket(struct connection *connection,
                                                  struct caller *caller) {
    struct http_request request;
    const struct http_refusal *refusal = admit(connection, caller, &request);
    if (refusal)
        return refusal;
    if (!handshake_is_valid(connection))
        return &bad_upgrade;
    const char *path = path_within_base(connection->net, request.path);
    if (!path || strcmp(path, "/ws") != 0)
        return &not_found;
    const char *near = http_argument(&request, "near");
    if (near)
        caller->near = near[0];
    if (caller->foreign_origin) {
        log_foreign_origin(connection->net, caller);
        return &foreign_origin;
    }
    return address_counts_add_websocket(connection, caller->key) ? NULL : &http_address_full;
}

const struct http_refusal *http_upgrade(struct connection *connection) {
    struct caller caller;
    caller_read(connection, &caller);
    const struct http_refusal *refusal = check_websocket(connection, &caller);
    if (!refusal)
        handshake_begin(connection, &caller);
    return refusal;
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

/* Takes `request` with its path and arguments, and fills in the rest. */
static void call_handler(struct connection *connection, const struct caller *caller,
                         struct http_request request) {
    struct net *net = connection->net;
    struct request_parser *parser = &connection->http->parser;
    char bearer_token[BEARER_TOKEN_SIZE];
    header_bearer_token(connection_header(connection, HEADER_AUTHORIZATION), bearer_token,
                        sizeof bearer_token);
    request.id = connection->id;
    request.method = connection->http->head ? "GET" : parser->method;
    request.bearer_token = bearer_token;
    request.cookies = caller->cookies;
    request.proxy_user = caller->proxy_user;
    request.content_type = connection_header(connection, HEADER_CONTENT_TYPE);
    request.if_none_match = connection_header(connection, HEADER_IF_NONE_MATCH);
    request.accepts_gzip =
        header_accepts_gzip(connection_header(connection, HEADER_ACCEPT_ENCODING));
    request.has_origin = caller->origin[0] != '\0';
    request.foreign_origin = caller->foreign_origin;
    request.is_local = caller_is_local(caller);
    request.secure = caller->secure;
    request.host = caller->host;
    request.address = caller->key;
    request.body = buffer_text(&parser->body);
    request.body_length = parser->body.length;
    if (caller->foreign_origin)
        log_foreign_origin(net, caller);
    net->called_handler = true;
    net->handlers.handle_request(net->handlers.self, &request);
}

void http_route(struct connection *connection) {
    struct caller caller;
    caller_read(connection, &caller);
    struct http_request request = {0};
    const struct http_refusal *refusal = admit(connection, &caller, &request);
    if (refusal) {
        reply_queue_refusal(connection, refusal);
        return;
    }
    bool lacks_slash = is_base_without_slash(connection->net, request.path);
    request.path = path_within_base(connection->net, request.path);
    if (lacks_slash)
        redirect_to_base(connection, &request);
    else if (request.path)
        call_handler(connection, &caller, request);
    else
        reply_queue_refusal(connection, &not_found);
}
