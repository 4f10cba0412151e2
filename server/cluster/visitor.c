#include "cluster/visitor.h"

#include "base/alloc.h"

#include <stdlib.h>

void visitor_wake(struct visitor *visitor) {
    if (!visitor->is_runnable)
        buffer_append(&visitor->gateway->runnable, &visitor->socket, sizeof visitor->socket);
    visitor->is_runnable = visitor->gateway->cluster->has_work = true;
}

void visitor_close(struct visitor *visitor, enum close_code code, const char *reason) {
    const struct socket_port *sockets = &visitor->gateway->cluster->ports.sockets;
    if (!visitor->is_closed)
        sockets->close(sockets->self, visitor->socket, code, reason);
    visitor->is_closed = true;
}

static void count_queued(struct visitor *visitor, int64_t change) {
    visitor->queued_bytes += (size_t)change;
    holdings_change(&visitor->gateway->queued_bytes, payer_key(visitor->address), change);
}

void visitor_enqueue(struct visitor *visitor, const char *text, size_t length, bool at_front) {
    struct queued_message *message = alloc_zeroed(1, sizeof *message + length);
    memcpy(message->text, text, length);
    message->length = length;
    count_queued(visitor, (int64_t)(sizeof *message + length));
    if (!visitor->first) {
        visitor->first = visitor->last = message;
    } else if (at_front) {
        message->next = visitor->first;
        visitor->first = message;
    } else {
        visitor->last = visitor->last->next = message;
    }
}

void visitor_dequeue(struct visitor *visitor) {
    struct queued_message *message = visitor->first;
    visitor->first = message->next;
    count_queued(visitor, -(int64_t)(sizeof *message + message->length));
    json_decref(message->parsed);
    free(message);
}

static void send_frame(struct visitor *visitor, const struct leg *leg, enum frame_kind kind,
                       const char *data, size_t length) {
    if (!channels_send(visitor->gateway->cluster->channels, leg->node,
                       (struct frame){kind, leg->id, data, length}))
        visitor_close(visitor, CLOSE_POLICY, "the relay cannot keep up");
}

struct leg leg_open(struct visitor *visitor, const char *node) {
    struct gateway *gateway = visitor->gateway;
    struct leg leg = {.id = ++gateway->cluster->last_serial};
    text_copy(leg.node, sizeof leg.node, node);
    map_add(&gateway->by_leg, &leg.id, sizeof leg.id, visitor);
    json_object_set_new(visitor->report, "address", json_string(visitor->address));
    char *report = json_dumps(visitor->report, JSON_COMPACT);
    send_frame(visitor, &leg, FRAME_OPEN, report, strlen(report));
    free(report);
    return leg;
}

void leg_send(struct visitor *visitor, const struct leg *leg, const char *text, size_t length) {
    if (leg->id)
        send_frame(visitor, leg, FRAME_MESSAGE, text, length);
    else
        hub_receive(visitor->home, text, length);
}

void leg_ask_report(struct visitor *visitor, const struct leg *leg) {
    if (leg->id)
        send_frame(visitor, leg, FRAME_ASK_REPORT, NULL, 0);
    else
        hub_ask_report(visitor->home);
}

void leg_hang_up(struct visitor *visitor, struct leg *leg) {
    if (leg->id && map_remove(&visitor->gateway->by_leg, &leg->id, sizeof leg->id))
        send_frame(visitor, leg, FRAME_HANG_UP, NULL, 0);
    *leg = (struct leg){0};
}
