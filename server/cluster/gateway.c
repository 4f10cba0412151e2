#include "base/alloc.h"
#include "base/json_read.h"
#include "cluster/local_socket.h"

#include <stdlib.h>

enum {
    QUEUE_MAX_BYTES = 2 << 20,
    SHORT_QUEUE_BYTES = 16 << 10,
    ALL_QUEUES_MAX_BYTES = 128 << 20,
    REASON_SIZE = 128
};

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
    local->unanswered = json_array();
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
        local_socket_enqueue(local, text, length, false);
        routing_advance(local);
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
    json_decref(local->report);
    json_decref(local->rejoin);
    json_decref(local->unanswered);
    free(local);
}

struct socket_handlers gateway_handlers(struct gateway *gateway) {
    return (struct socket_handlers){gateway, connect_local, receive, disconnect};
}

/* The hub writes "type" first. */
static bool has_type(const struct frame *frame, const char *type) {
    size_t start = strlen("{\"type\":\""), length = strlen(type);
    return frame->length > start + length && frame->data[start + length] == '"' &&
           memcmp(frame->data + start, type, length) == 0;
}

static void note_answer(struct local_socket *local, const struct frame *frame) {
    if (local->state == ENTERING) {
        local->first->is_answered = true;
        local->first->is_refused = has_type(frame, "error");
    }
    if (json_array_size(local->unanswered) == 0)
        return;
    json_t *answer = json_loadb(frame->data, frame->length, 0, NULL);
    for (size_t i = 0; i < json_array_size(local->unanswered); i++) {
        if (json_equal(json_array_get(local->unanswered, i), json_object_get(answer, "id"))) {
            json_array_remove(local->unanswered, i);
            break;
        }
    }
    json_decref(answer);
    if (local->first)
        local_socket_wake(local);
}

/* From the first `room` of the new leg on, nothing of the old room may reach the socket. */
static void note_room(struct local_socket *local, uint64_t leg) {
    if (leg != local->current.id) {
        local->first->is_answered = true;
        local->former = local->current;
        local->current = local->target;
        local->must_leave_former = local->rejoin && !local->is_displaced;
    }
    local->is_displaced = false;
}

static void note_message(struct local_socket *local, uint64_t leg, const struct frame *frame) {
    if (has_type(frame, "ok") || has_type(frame, "error")) {
        note_answer(local, frame);
    } else if (has_type(frame, "room")) {
        note_room(local, leg);
    } else if (has_type(frame, "left")) {
        json_decref(local->rejoin);
        local->rejoin = NULL;
    }
}

static void pass_on(struct local_socket *local, uint64_t leg, const struct frame *frame) {
    const struct socket_port *sockets = &local->gateway->cluster->ports.sockets;
    if (!local->is_refusing && !has_type(frame, "notice") && !has_type(frame, "event")) {
        if (leg != local->current.id && !(local->state == ENTERING && leg == local->target.id))
            return;
        note_message(local, leg, frame);
    }
    sockets->send(sockets->self, local->socket, frame->data, frame->length);
}

static void take_report(struct local_socket *local, uint64_t leg, const struct frame *frame) {
    bool drained = local->state == DRAINING && leg == local->current.id;
    if (!drained && !(local->state == ENTERING && leg == local->target.id))
        return;
    json_decref(local->report);
    local->report = json_loadb(frame->data, frame->length, 0, NULL);
    if (leg)
        hub_follow_report(local->home, local->report);
    local->state = drained ? DRAINED : ENTERED;
    local_socket_wake(local);
}

static void take(struct local_socket *local, uint64_t leg, const struct frame *frame) {
    if (!local || local->is_closed)
        return;
    if (frame->kind == FRAME_SEND) {
        pass_on(local, leg, frame);
    } else if (frame->kind == FRAME_REPORT) {
        take_report(local, leg, frame);
    } else if (frame->kind == FRAME_CLOSE) {
        char text[REASON_SIZE], *reason;
        snprintf(text, sizeof text, "%.*s", (int)frame->length, frame->data);
        long code = strtol(text, &reason, 10);
        local_socket_close(local, (enum close_code)code, reason + (*reason == ' '));
    }
}

void gateway_take_local(struct gateway *gateway, socket_id socket, const struct frame *frame) {
    take(map_get(&gateway->by_socket, &socket, sizeof socket), 0, frame);
}

void gateway_take_relayed(struct gateway *gateway, const struct frame *frame) {
    take(map_get(&gateway->by_leg, &frame->leg, sizeof frame->leg), frame->leg, frame);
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
