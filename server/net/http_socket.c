/* What a connection has while it speaks HTTP: a watcher, and one task for its next step. */
#include "base/alloc.h"
#include "net/internal.h"

#include <stdlib.h>

struct connection *http_socket_of(struct task *task) {
    return CONTAINER_OF(task, struct http_socket, task)->poll.data;
}

void http_socket_run_later(struct connection *connection, void (*step)(struct task *task)) {
    struct net *net = connection->net;
    scheduler_set(&net->scheduler, &connection->http->task, &connection->payer, net_now_ms(net),
                  step);
}

void http_socket_run(struct connection *connection, void (*step)(struct task *task)) {
    struct scheduler *scheduler = &connection->net->scheduler;
    if (!scheduler_has_time(scheduler)) {
        http_socket_run_later(connection, step);
        return;
    }
    int64_t began_ns = scheduler_now_ns(scheduler);
    scheduler_cancel(scheduler, &connection->http->task);
    step(&connection->http->task);
    scheduler_spend(scheduler, began_ns);
}

static void free_socket(uv_handle_t *poll) {
    struct http_socket *http = CONTAINER_OF(poll, struct http_socket, poll);
    request_parser_reset(&http->parser);
    free(http);
}

void http_socket_release(struct connection *connection) {
    scheduler_cancel(&connection->net->scheduler, &connection->http->task);
    reply_release_body(connection);
    address_counts_hold_input(connection, 0);
    uv_close((uv_handle_t *)&connection->http->poll, free_socket);
    connection->http = NULL;
}
