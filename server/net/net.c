/* The context of libwebsockets, its one callback, and the flush that ends each turn. */
#include "base/alloc.h"
#include "base/log.h"
#include "net/internal.h"

#include <stdlib.h>

enum {
    /* Allocated for each WebSocket, and read from it in one turn: a few moves. With the library's
     * and malloc's own bytes it comes to 192. */
    READ_BYTES = 164,
    WRITE_MAX_BYTES = 1 << 20,
    TIMERS_A_TURN = 64 /* Those who arrived together are due their pings together. */
};

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    struct connection *connection = user;
    if (reason == LWS_CALLBACK_WSI_CREATE)
        handshake_on_adopted(wsi);
    if (!connection)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_RECEIVE:
        return websocket_on_data(connection, in, length);
    case LWS_CALLBACK_RECEIVE_PONG:
        connection->active_ms = net_now_ms(connection->net);
        connection->pinged = false;
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        connection_mark(connection);
        return 0;
    case LWS_CALLBACK_ADD_HEADERS:
        return handshake_add_headers(connection, in);
    case LWS_CALLBACK_ESTABLISHED:
        handshake_on_done(connection);
        return 0;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        return websocket_on_peer_close(connection);
    case LWS_CALLBACK_WS_SERVER_DROP_PROTOCOL:
        teardown_stop_writing(connection);
        return 0;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_CLOSED_HTTP:
        connection->state = CONNECTION_GONE;
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_wsi_user(wsi, NULL);
        teardown_free(connection);
        return 0;
    default:
        return 0;
    }
}

/* Its errors are mostly about what some client sent, and would let anyone fill the log. */
static void log_library_line(int level, const char *line) {
    (void)level;
    log_debug("libwebsockets: %.*s", (int)strcspn(line, "\n"), line);
}

static bool create_context(struct net *net) {
    /* No pings of its own: it counts only pongs as life, and keeps its timers in a sorted list. */
    static const lws_retry_bo_t no_pings = {0};
    lws_set_log_level(LLL_ERR | LLL_WARN, log_library_line);
    net->loops[0] = net->loop;
    net->protocols[0] = (struct lws_protocols){.name = "nolpan",
                                               .callback = on_event,
                                               .rx_buffer_size = READ_BYTES,
                                               .tx_packet_size = WRITE_MAX_BYTES};
    struct lws_context_creation_info info = {.options = LWS_SERVER_OPTION_LIBUV |
                                                        LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                                                        LWS_SERVER_OPTION_VALIDATE_UTF8,
                                             .port = CONTEXT_PORT_NO_LISTEN_SERVER,
                                             .protocols = net->protocols,
                                             .foreign_loops = net->loops,
                                             .pcontext = &net->context,
                                             .user = net,
                                             .retry_and_idle_policy = &no_pings};
    net->context = lws_create_context(&info);
    net->vhost = net->context ? lws_create_vhost(net->context, &info) : NULL;
    return net->vhost != NULL;
}

struct net *net_create(uv_loop_t *loop, const struct net_settings *settings, struct refusal *why) {
    struct net *net = alloc_zeroed(1, sizeof *net);
    net->loop = loop;
    net->settings = *settings;
    net->slots = alloc_zeroed((size_t)settings->max_connections, sizeof(struct connection *));
    net->free_slots = alloc_zeroed((size_t)settings->max_connections, sizeof *net->free_slots);
    net->request_rates = rate_table_create();
    net->scheduler.clock = settings->clock;
    net->sender = sender_create(settings->io_uring);
    uv_check_init(loop, &net->after_poll);
    uv_check_start(&net->after_poll, read_turns_after_poll);
    if (listener_open(net, why)) {
        if (create_context(net))
            return net;
        refusal_set(why, "no_event_loop", NULL,
                    "libwebsockets cannot run on libuv: install its plugin (the package "
                    "libwebsockets-evlib-uv); --log-level debug shows where it looked");
    }
    net_destroy(net);
    return NULL;
}

struct sockaddr_storage net_bound_address(const struct net *net) {
    return net->bound;
}

void net_start(struct net *net, const struct net_handlers *handlers) {
    net->handlers = *handlers;
    listener_start(net);
}

/* Takes the marked from `at` on, and returns where it stopped. Open WebSockets are gathered only
 * while nothing else runs, since a handler could close one. */
static size_t flush_some(struct net *net, size_t at) {
    struct connection *open[SENDER_MAX_PARCELS];
    size_t count = 0;
    for (; at < net->marked_slots.length && count < COUNT_OF(open); at += sizeof(uint32_t)) {
        uint32_t slot;
        memcpy(&slot, net->marked_slots.data + at, sizeof slot);
        struct connection *connection = net->slots[slot];
        /* A slot that changed hands in this turn may be listed twice. */
        if (!connection || !connection->marked)
            continue;
        if (connection->state != WS_OPEN && count > 0)
            break;
        connection->marked = false;
        if (connection->state == WS_OPEN)
            open[count++] = connection;
        else if (connection_is_websocket(connection))
            websocket_flush_closing(connection);
        else if (connection->state == HTTP_REPLYING)
            http_socket_run(connection, reply_writer_flush);
    }
    send_queue_write_together(net, open, count);
    return at;
}

static void flush_marked(struct net *net) {
    /* The list may grow on the way. */
    for (size_t at = 0; at < net->marked_slots.length;)
        at = flush_some(net, at);
    net->marked_slots.length = 0;
}

static void run_tasks(struct net *net) {
    scheduler_begin_slice(&net->scheduler);
    for (struct task *task; (task = scheduler_take(&net->scheduler, net_now_ms(net)));)
        scheduler_run(&net->scheduler, task);
    flush_marked(net);
}

bool net_flush(struct net *net) {
    net->called_handler = false;

    for (int fired = 0; fired < TIMERS_A_TURN; fired++)
        if (!timers_fire_next(&net->timers, net_now_ms(net)))
            break;
    flush_marked(net);
    /* Pausing an address takes the tasks' time, but never twice running, or they could starve. */
    net->skipped_tasks = net->paused_an_address && !net->skipped_tasks;
    net->paused_an_address = false;
    if (!net->skipped_tasks)
        run_tasks(net);

    scheduler_begin_slice(&net->scheduler);
    return net->called_handler;
}

int64_t net_due_ms(const struct net *net) {
    int64_t timer_ms = timers_next_due_ms(&net->timers);
    int64_t task_ms = scheduler_due_ms(&net->scheduler, net_now_ms(net));
    return timer_ms < task_ms ? timer_ms : task_ms;
}

void net_stop(struct net *net) {
    net->stopping = true;
    listener_close(net);
    for (size_t slot = 0; slot < net->slots_used; slot++) {
        struct connection *connection = net->slots[slot];
        if (connection && connection_is_websocket(connection))
            websocket_close(connection, CLOSE_GOING_AWAY, "the server is stopping");
    }
}

bool net_has_finished(const struct net *net) {
    for (size_t slot = 0; slot < net->slots_used; slot++) {
        const struct connection *connection = net->slots[slot];
        if (connection &&
            (connection_is_websocket(connection) || connection->state == HTTP_REPLYING))
            return false;
    }
    return true;
}

void net_destroy(struct net *net) {
    listener_close(net);
    uv_close((uv_handle_t *)&net->after_poll, NULL);
    for (size_t slot = 0; slot < net->slots_used; slot++)
        if (net->slots[slot] && net->slots[slot]->http)
            teardown_free(net->slots[slot]);
    /* On a loop that is not its own, the context goes in two steps, with the loop run between. */
    if (net->context)
        lws_context_destroy(net->context);
    uv_run(net->loop, UV_RUN_DEFAULT);
    if (net->context)
        lws_context_destroy(net->context);
    for (size_t slot = 0; slot < net->slots_used; slot++)
        if (net->slots[slot])
            teardown_free(net->slots[slot]);
    map_free(&net->address_counts, NULL);
    holdings_free(&net->unread);
    scheduler_free(&net->scheduler);
    rate_table_destroy(net->request_rates);
    sender_destroy(net->sender);
    timers_free(&net->timers);
    while (net->spare_count)
        buffer_free(&net->spare_outputs[--net->spare_count]);
    buffer_free(&net->marked_slots);
    buffer_free(&net->soon_slots);
    free(net->free_slots);
    free(net->slots);
    free(net);
}

struct net_stats net_stats(const struct net *net) {
    struct net_stats stats = net->stats;
    stats.io_uring = sender_uses_io_uring(net->sender);
    return stats;
}
