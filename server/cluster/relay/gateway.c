#include "base/alloc.h"
#include "cluster/relay/local_socket.h"

#include <stdlib.h>

enum { QUEUE_MAX_BYTES = 2 << 20, SHORT_QUEUE_BYTES = 16 << 10, ALL_QUEUES_MAX_BYTES = 128 << 20 };

struct gateway *gateway_create(struct cluster *cluster) {
    struct gateway *gateway = alloc_zeroed(1, sizeof *gateway);
    gateway->cluster = cluster;
    return gateway;
}

void gateway_destroy(struct gateway *gateway) {
    map_free(&gateway->by_socket, NULL);
    map_free(&gateway->by_leg, NULL);
    holdings_free(&gateway->queued_bytes);
    buffer_free(&gateway->runnable);
    free(gateway);
}

static void *connect_local(void *self, socket_id socket, const char *address,
                           struct socket_credentials credentials) {
    struct gateway *gateway = self;
    struct local_socket *local = alloc_zeroed(1, sizeof *local);
    local->gateway = gateway;
    local->socket = socket;
    local->home = hub_connect_with(gateway->cluster->hub, socket, address, credentials);
    text_copy(local->address, sizeof local->address, address);
    map_add(&gateway->by_socket, &socket, sizeof socket, local);
    return local;
}

static bool has_queued_too_much(const struct local_socket *local) {
    const struct holdings *all = &local->gateway->queued_bytes;
    return local->queued_bytes > QUEUE_MAX_BYTES ||
           (local->queued_bytes > SHORT_QUEUE_BYTES &&
            !holdings_leave_room(holdings_of(all, payer_key(local->address)),
                                 ALL_QUEUES_MAX_BYTES - all->total));
}

static void receive(void *value, const char *text, size_t length) {
    struct local_socket *local = value;
    if (local->is_closed)
        return;
    if (local->gateway->cluster->failing) {
        /* This node's own hub answers a ping, and refuses any other message, at once. */
        local->is_refusing = true;
        hub_receive(local->home, text, length);
        local->is_refusing = false;
    } else if (has_queued_too_much(local)) {
        local_socket_close(local, CLOSE_POLICY, "too many messages");
    } else {
        routing_take(local, text, length);
    }
}

static void disconnect(void *value) {
    struct local_socket *local = value;
    leg_hang_up(local, &local->current);
    leg_hang_up(local, &local->target);
    leg_hang_up(local, &local->former);
    hub_disconnect(local->home);
    map_remove(&local->gateway->by_socket, &local->socket, sizeof local->socket);
    while (local->first)
        local_socket_dequeue(local);
    free(local->report);
    free(local->way_back);
    buffer_free(&local->unanswered);
    free(local);
}

struct socket_handlers gateway_handlers(struct gateway *gateway) {
    return (struct socket_handlers){gateway, connect_local, receive, disconnect};
}

static void note_answer(struct local_socket *local, const struct hub_message *answer) {
    if (local->state == ENTERING) {
        local->first->is_answered = true;
        local->first->is_refused = answer->kind == MESSAGE_ERROR;
    }
    struct buffer *ids = &local->unanswered;
    size_t at = 0, size = sizeof answer->id;
    while (at < ids->length && memcmp(ids->data + at, &answer->id, size) != 0)
        at += size;
    if (at == ids->length)
        return;
    ids->length -= size;
    memmove(ids->data + at, ids->data + at + size, ids->length - at);
    if (local->first)
        local_socket_wake(local);
}

/* From the first `room` of the new leg on, nothing of the old room may reach the socket. */
static void note_room(struct local_socket *local, uint64_t leg) {
    if (leg != local->current.id) {
        local->first->is_answered = true;
        local->former = local->current;
        local->current = local->target;
        local->must_leave_former = local->way_back && !local->is_displaced;
    }
    local->is_displaced = false;
}

static void note_message(struct local_socket *local, uint64_t leg,
                         const struct hub_message *message) {
    if (message->kind == MESSAGE_OK || message->kind == MESSAGE_ERROR) {
        note_answer(local, message);
    } else if (message->kind == MESSAGE_ROOM) {
        note_room(local, leg);
    } else if (message->kind == MESSAGE_LEFT) {
        free(local->way_back);
        local->way_back = NULL;
    }
}

static void pass_on(struct local_socket *local, uint64_t leg, const struct hub_message *message) {
    const struct socket_port *sockets = &local->gateway->cluster->ports.sockets;
    if (!local->is_refusing && message->kind != MESSAGE_BESIDE_ROOM) {
        bool is_heard =
            leg == local->current.id || (local->state == ENTERING && leg == local->target.id);
        if (!is_heard || (!leg && local->stale_reports))
            return;
        note_message(local, leg, message);
    }
    hub_message_send(message, sockets, local->socket);
}

static void take_report(struct local_socket *local, uint64_t leg, struct client_report report) {
    bool drained = local->state == DRAINING && leg == local->current.id;
    if (!drained && !(local->state == ENTERING && leg == local->target.id))
        return;
    if (leg)
        hub_merge_report(local->home, &report);
    if (!local->report)
        local->report = alloc_zeroed(1, sizeof report);
    *local->report = report;
    local->state = drained ? DRAINED : ENTERED;
    local_socket_wake(local);
}

static struct local_socket *find_open(const struct map *map, uint64_t key) {
    struct local_socket *local = map_get(map, &key, sizeof key);
    return local && !local->is_closed ? local : NULL;
}

void gateway_send(struct gateway *gateway, socket_id socket, const struct hub_message *message) {
    struct local_socket *local = find_open(&gateway->by_socket, socket);
    if (local)
        pass_on(local, 0, message);
}

void gateway_report(struct gateway *gateway, socket_id socket, const struct client_report *report) {
    struct local_socket *local = find_open(&gateway->by_socket, socket);
    if (local && local->stale_reports)
        local->stale_reports--;
    else if (local)
        take_report(local, 0, *report);
}

void gateway_close(struct gateway *gateway, socket_id socket, enum close_code code,
                   const char *reason) {
    struct local_socket *local = find_open(&gateway->by_socket, socket);
    if (local)
        local_socket_close(local, code, reason);
}

void gateway_take_relayed(struct gateway *gateway, const struct frame *frame) {
    struct local_socket *local = find_open(&gateway->by_leg, frame->leg);
    if (!local)
        return;
    if (frame->kind == FRAME_HUB_MESSAGE || frame->kind == FRAME_BARE_TEXT) {
        struct hub_message message = frame_read_message(frame);
        pass_on(local, frame->leg, &message);
    } else if (frame->kind == FRAME_REPORT) {
        take_report(local, frame->leg, frame_read_report(frame).client);
    } else if (frame->kind == FRAME_CLOSE) {
        char reason[CLOSE_REASON_BYTES];
        enum close_code code = frame_read_close(frame, reason);
        local_socket_close(local, code, reason);
    }
}

void gateway_run(struct gateway *gateway) {
    if (gateway->cluster->failing)
        return;
    struct buffer sockets = gateway->runnable;
    gateway->runnable = (struct buffer){0};
    for (size_t at = 0; at < sockets.length; at += sizeof(socket_id)) {
        struct local_socket *local =
            map_get(&gateway->by_socket, sockets.data + at, sizeof(socket_id));
        if (local) {
            local->is_runnable = false;
            routing_advance(local);
        }
    }
    buffer_free(&sockets);
}

static void reroute(void *local, void *node) {
    if (!((struct local_socket *)local)->is_closed)
        routing_lose_node(local, node);
}

void gateway_reroute(struct gateway *gateway, const char *dead_node) {
    map_each(&gateway->by_socket, reroute, (void *)dead_node);
}

static void close_local(void *local, void *reason) {
    local_socket_close(local, CLOSE_GOING_AWAY, reason);
}

void gateway_close_all(struct gateway *gateway, const char *reason) {
    map_each(&gateway->by_socket, close_local, (void *)reason);
}
