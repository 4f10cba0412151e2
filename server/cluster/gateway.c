#include "base/alloc.h"
#include "base/json_read.h"
#include "cluster/visitor.h"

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

static void *connect_visitor(void *self, socket_id socket, const char *address,
                             const char *cookie_token) {
    struct gateway *gateway = self;
    struct visitor *visitor = alloc_zeroed(1, sizeof *visitor);
    visitor->gateway = gateway;
    visitor->socket = socket;
    visitor->unanswered = json_array();
    visitor->home = hub_connect(gateway->cluster->hub, socket, address, cookie_token);
    text_copy(visitor->address, sizeof visitor->address, address);
    map_add(&gateway->by_socket, &socket, sizeof socket, visitor);
    return visitor;
}

static bool has_queued_too_much(const struct visitor *visitor) {
    const struct holdings *all = &visitor->gateway->queued_bytes;
    return visitor->queued_bytes > QUEUE_MAX_BYTES ||
           (visitor->queued_bytes > SHORT_QUEUE_BYTES &&
            !holdings_leave_room(holdings_of(all, payer_key(visitor->address)),
                                 ALL_QUEUES_MAX_BYTES - all->total));
}

static void receive(void *value, const char *text, size_t length) {
    struct visitor *visitor = value;
    if (visitor->is_closed)
        return;
    if (visitor->gateway->cluster->failing) {
        /* The hub at home answers a ping, and refuses the rest, on the spot. */
        visitor->is_refusing = true;
        hub_receive(visitor->home, text, length);
        visitor->is_refusing = false;
    } else if (has_queued_too_much(visitor)) {
        visitor_close(visitor, CLOSE_POLICY, "too many messages");
    } else {
        visitor_enqueue(visitor, text, length, false);
        routing_advance(visitor);
    }
}

static void disconnect(void *value) {
    struct visitor *visitor = value;
    leg_hang_up(visitor, &visitor->current);
    leg_hang_up(visitor, &visitor->target);
    leg_hang_up(visitor, &visitor->former);
    hub_disconnect(visitor->home);
    map_remove(&visitor->gateway->by_socket, &visitor->socket, sizeof visitor->socket);
    while (visitor->first)
        visitor_dequeue(visitor);
    json_decref(visitor->report);
    json_decref(visitor->rejoin);
    json_decref(visitor->unanswered);
    free(visitor);
}

struct socket_handlers gateway_handlers(struct gateway *gateway) {
    return (struct socket_handlers){gateway, connect_visitor, receive, disconnect};
}

/* The hub writes "type" first. */
static bool has_type(const struct frame *frame, const char *type) {
    size_t start = strlen("{\"type\":\""), length = strlen(type);
    return frame->length > start + length && frame->data[start + length] == '"' &&
           memcmp(frame->data + start, type, length) == 0;
}

static void note_answer(struct visitor *visitor, const struct frame *frame) {
    if (visitor->state == ENTERING) {
        visitor->first->is_answered = true;
        visitor->first->is_refused = has_type(frame, "error");
    }
    if (json_array_size(visitor->unanswered) == 0)
        return;
    json_t *answer = json_loadb(frame->data, frame->length, 0, NULL);
    for (size_t i = 0; i < json_array_size(visitor->unanswered); i++) {
        if (json_equal(json_array_get(visitor->unanswered, i), json_object_get(answer, "id"))) {
            json_array_remove(visitor->unanswered, i);
            break;
        }
    }
    json_decref(answer);
    if (visitor->first)
        visitor_wake(visitor);
}

/* From the first `room` of the new leg on, nothing of the old room may reach the socket. */
static void note_room(struct visitor *visitor, uint64_t leg) {
    if (leg != visitor->current.id) {
        visitor->first->is_answered = true;
        visitor->former = visitor->current;
        visitor->current = visitor->target;
        visitor->must_leave_former = visitor->rejoin && !visitor->is_displaced;
    }
    visitor->is_displaced = false;
}

static void note_message(struct visitor *visitor, uint64_t leg, const struct frame *frame) {
    if (has_type(frame, "ok") || has_type(frame, "error")) {
        note_answer(visitor, frame);
    } else if (has_type(frame, "room")) {
        note_room(visitor, leg);
    } else if (has_type(frame, "left")) {
        json_decref(visitor->rejoin);
        visitor->rejoin = NULL;
    }
}

static void pass_on(struct visitor *visitor, uint64_t leg, const struct frame *frame) {
    const struct socket_port *sockets = &visitor->gateway->cluster->ports.sockets;
    if (!visitor->is_refusing && !has_type(frame, "notice")) {
        if (leg != visitor->current.id &&
            !(visitor->state == ENTERING && leg == visitor->target.id))
            return;
        note_message(visitor, leg, frame);
    }
    sockets->send(sockets->self, visitor->socket, frame->data, frame->length);
}

static void take_report(struct visitor *visitor, uint64_t leg, const struct frame *frame) {
    bool drained = visitor->state == DRAINING && leg == visitor->current.id;
    if (!drained && !(visitor->state == ENTERING && leg == visitor->target.id))
        return;
    json_decref(visitor->report);
    visitor->report = json_loadb(frame->data, frame->length, 0, NULL);
    visitor->state = drained ? DRAINED : ENTERED;
    visitor_wake(visitor);
}

static void take(struct visitor *visitor, uint64_t leg, const struct frame *frame) {
    if (!visitor || visitor->is_closed)
        return;
    if (frame->kind == FRAME_SEND) {
        pass_on(visitor, leg, frame);
    } else if (frame->kind == FRAME_REPORT) {
        take_report(visitor, leg, frame);
    } else if (frame->kind == FRAME_CLOSE) {
        char text[REASON_SIZE], *reason;
        snprintf(text, sizeof text, "%.*s", (int)frame->length, frame->data);
        long code = strtol(text, &reason, 10);
        visitor_close(visitor, (enum close_code)code, reason + (*reason == ' '));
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
        struct visitor *visitor =
            map_get(&gateway->by_socket, sockets.data + at, sizeof(socket_id));
        if (visitor) {
            visitor->is_runnable = false;
            routing_advance(visitor);
        }
    }
    buffer_free(&sockets);
}

static void reroute(void *visitor, void *node) {
    if (!((struct visitor *)visitor)->is_closed)
        routing_lose_node(visitor, node);
}

void gateway_reroute(struct gateway *gateway, const char *dead_node) {
    map_each(&gateway->by_socket, reroute, (void *)dead_node);
}

static void close_visitor(void *visitor, void *reason) {
    visitor_close(visitor, CLOSE_GOING_AWAY, reason);
}

void gateway_close_all(struct gateway *gateway, const char *reason) {
    map_each(&gateway->by_socket, close_visitor, (void *)reason);
}
