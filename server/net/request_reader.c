/* Reads a connection's HTTP requests one after another, with their deadlines.
 *
 * libwebsockets gets a socket only once it is to be a WebSocket. Its HTTP server takes a
 * percent-encoded line break for the end of the request line, and never shows us the raw bytes; it
 * also cannot decode chunks, and hangs on a pipelined POST.
 */
#include "base/alloc.h"
#include "base/log.h"
#include "net/headers.h"
#include "net/internal.h"

#include <errno.h>

enum {
    READ_BYTES = REQUEST_HEAD_MAX_BYTES + HTTP_MAX_BODY_BYTES,
    SMALL_BODY_BYTES = 4096, /* Parsing more takes a good part of a slice of the loop's time. */
    REQUEST_TIMEOUT_MS = 10000,
    HANDLER_TIMEOUT_MS = 30000,
    DISCARD_MS = 2000
};

static const struct http_refusal slow_request = {408, "slow_request",
                                                 "The request did not arrive within 10 s"};
static const struct http_refusal pipelined_body = {400, "pipelined_body",
                                                   "A request with a body cannot be pipelined"};
static const struct http_refusal no_answer = {503, "busy", "The server is busy: try again"};
static const struct http_refusal no_room = {503, "busy",
                                            "Too many large requests are unfinished: try again"};

static void on_ready(uv_poll_t *poll, int status, int events);

/* Starting a watcher costs system calls even if nothing changes. */
static void watch(struct http_socket *http, int events) {
    if (http->events != events)
        uv_poll_start(&http->poll, events, on_ready);
    http->events = events;
}

static void on_deadline(struct timer *timer) {
    struct connection *connection = CONTAINER_OF(timer, struct connection, deadline);
    if (connection->state == HTTP_HANDLING) {
        reply_queue_refusal(connection, &no_answer);
        return;
    }
    if (connection->state == HTTP_READING)
        reply_send_refusal(connection->descriptor, &slow_request, false);
    if (connection->state == HTTP_READING ||
        (connection->state == HTTP_IDLE && !connection->http->reused))
        connection->net->stats.refusals[NET_SLOW_REQUEST]++;
    teardown_hang_up(connection);
}

static void enter(struct connection *connection, enum connection_state state, int timeout_ms) {
    connection->state = state;
    connection_set_deadline(connection, net_now_ms(connection->net) + timeout_ms, on_deadline);
}

static bool hold_input(struct connection *connection) {
    return address_counts_hold_input(connection,
                                     connection->input.capacity +
                                         request_parser_held_bytes(&connection->http->parser));
}

static void discard_the_rest(struct connection *connection) {
    request_parser_reset(&connection->http->parser);
    buffer_free(&connection->input);
    hold_input(connection);
    enter(connection, HTTP_DISCARDING, DISCARD_MS);
    watch(connection->http, UV_READABLE);
}

/* Answers at once, and takes no more requests. */
static void refuse_request(struct connection *connection, const struct http_refusal *refusal) {
    reply_send_refusal(connection->descriptor, refusal, connection->http->head);
    discard_the_rest(connection);
}

static void refuse_malformed(struct connection *connection, const struct http_refusal *refusal) {
    /* The one that an honest visitor meets, and that the host must hear of. */
    if (refusal->status != 431) {
        connection->net->stats.refusals[NET_BAD_REQUEST]++;
    } else if (refusals_note(connection->net, NET_BAD_REQUEST)) {
        struct caller caller;
        caller_read(connection, &caller);
        log_warning("refused a request from %s, whose URL and headers are over %d KB: it may have "
                    "too many cookies",
                    caller.key, REQUEST_HEAD_MAX_BYTES / 1024);
    }
    refuse_request(connection, refusal);
}

static void await_more(struct connection *connection) {
    struct http_socket *http = connection->http;
    if (connection->state == HTTP_IDLE && http->parser.stage > AT_HEADERS) {
        struct caller caller;
        caller_read(connection, &caller);
        if (!address_counts_add(connection, caller.key)) {
            refuse_request(connection, &http_address_full);
            return;
        }
        enter(connection, HTTP_READING, REQUEST_TIMEOUT_MS);
        if (text_is_word(connection_header(connection, HEADER_EXPECT), "100-continue"))
            reply_send_continue(connection->descriptor);
    }
    if (hold_input(connection)) {
        watch(http, UV_READABLE);
        return;
    }
    if (refusals_note(connection->net, NET_SLOW_REQUEST))
        log_warning("refused a large request, since too many are unfinished");
    refuse_request(connection, &no_room);
}

/* If a proxy and we disagreed on where a request ends, an answer on a connection that it shares out
 * would go to someone else. */
static bool may_be_reused(const struct connection *connection) {
    return connection->http->parser.is_http_1_1 &&
           !header_lists(connection_header(connection, HEADER_CONNECTION), "close") &&
           !networks_contain(connection->net->settings.trusted_proxies, &connection->peer);
}

static void dispatch(struct task *task) {
    struct connection *connection = http_socket_of(task);
    struct http_socket *http = connection->http;
    /* Java and curl offer HTTP/2 unasked, and go on without it. */
    const char *upgrade = connection_header(connection, HEADER_UPGRADE);
    if (upgrade[0] && !text_is_word(upgrade, "h2c")) {
        const struct http_refusal *refusal = http_upgrade(connection);
        if (refusal)
            refuse_request(connection, refusal);
        return;
    }
    connection->net->stats.requests++;
    /* What was pipelined behind it is left for the client to send again, if there is no room. */
    http->keep_alive = may_be_reused(connection) &&
                       address_counts_hold_input(connection, connection->input.capacity);
    http->has_more = connection->input.length > 0;
    if (!http->keep_alive)
        buffer_free(&connection->input);
    http_route(connection);
    request_parser_reset(&http->parser);
    hold_input(connection);
}

static void begin_handling(struct connection *connection) {
    connection_renumber(connection);
    enter(connection, HTTP_HANDLING, HANDLER_TIMEOUT_MS);
    /* Only now is it known whose turn a proxy's request takes. */
    bool proxied = networks_contain(connection->net->settings.trusted_proxies, &connection->peer);
    if (proxied) {
        struct caller caller;
        caller_read(connection, &caller);
        connection->payer.address = payer_key(caller.key);
    }
    if (proxied || connection->http->parser.body.length > SMALL_BODY_BYTES) {
        connection->http->keep_alive = false; /* Should it be given up on while it waits. */
        hold_input(connection);
        http_socket_run_later(connection, dispatch);
    } else {
        dispatch(&connection->http->task);
    }
}

/* One request a turn, so that a long pipeline holds up nobody else. */
static void take(struct connection *connection, const char *bytes, size_t length) {
    struct http_socket *http = connection->http;
    const struct request_parser *parser = &http->parser;
    const struct net_settings *settings = &connection->net->settings;
    if (networks_contain(settings->trusted_proxies, &connection->peer))
        http->parser.user_header = settings->proxy_user_header;
    size_t taken = request_parser_feed(&http->parser, bytes, length);
    struct buffer rest = {0};
    buffer_append(&rest, bytes + taken, length - taken);
    bool pipelined = connection->input.length > 0;
    buffer_free(&connection->input);
    connection->input = rest;
    http->head = parser->method && strcmp(parser->method, "HEAD") == 0;
    if (parser->refusal)
        refuse_malformed(connection, parser->refusal);
    else if (pipelined && parser->has_body)
        refuse_malformed(connection, &pipelined_body);
    else if (parser->stage != AT_END)
        await_more(connection);
    else if (connection->net->stopping)
        teardown_hang_up(connection);
    else
        begin_handling(connection);
}

static void read_more(struct task *task) {
    struct connection *connection = http_socket_of(task);
    if (connection->input.length) {
        take(connection, connection->input.data, connection->input.length);
        return;
    }
    char bytes[READ_BYTES];
    ssize_t length = recv(connection->descriptor, bytes, sizeof bytes, 0);
    if (length == 0 || (length < 0 && errno != EAGAIN && errno != EINTR))
        teardown_hang_up(connection);
    else if (length > 0 && connection->state != HTTP_DISCARDING)
        take(connection, bytes, (size_t)length);
    else
        watch(connection->http, UV_READABLE);
}

/* One that waits for its turn leaves the poll, or a rush of thousands would make each turn long. */
static void on_ready(uv_poll_t *poll, int status, int events) {
    (void)events;
    struct connection *connection = poll->data;
    if (status < 0)
        teardown_hang_up(connection);
    else if (connection->state == HTTP_HANDLING || connection->state == HTTP_REPLYING ||
             task_is_set(&connection->http->task))
        watch(connection->http, 0);
    else
        http_socket_run(connection, read_more);
}

void request_reader_start(struct connection *connection) {
    connection->http = alloc_zeroed(1, sizeof *connection->http);
    uv_poll_init(connection->net->loop, &connection->http->poll, connection->descriptor);
    connection->http->poll.data = connection;
    enter(connection, HTTP_IDLE, REQUEST_TIMEOUT_MS);
    watch(connection->http, UV_READABLE);
}

void request_reader_on_answered(struct connection *connection) {
    struct http_socket *http = connection->http;
    if (http->keep_alive) {
        http->reused = true;
        address_counts_keep(connection);
        enter(connection, HTTP_IDLE, KEEP_ALIVE_MS);
        /* A request that is in hand needs only room for its answer. */
        watch(http, http->has_more ? UV_WRITABLE : UV_READABLE);
    } else if (http->has_more) {
        shutdown(connection->descriptor, SHUT_WR);
        discard_the_rest(connection);
    } else {
        teardown_hang_up(connection);
    }
}
