#include "cluster/relay/local_socket.h"

#include "base/alloc.h"

#include <stdlib.h>

void local_socket_wake(struct local_socket *local) {
    if (!local->is_runnable)
        buffer_append(&local->gateway->runnable, &local->socket, sizeof local->socket);
    local->is_runnable = local->gateway->cluster->has_work = true;
}

void local_socket_close(struct local_socket *local, enum close_code code, const char *reason) {
    const struct socket_port *sockets = &local->gateway->cluster->ports.sockets;
    if (!local->is_closed)
        sockets->close(sockets->self, local->socket, code, reason);
    local->is_closed = true;
}

static void count_queued(struct local_socket *local, int64_t change) {
    local->queued_bytes += (size_t)change;
    holdings_change(&local->gateway->queued_bytes, payer_key(local->address), change);
}

void local_socket_enqueue(struct local_socket *local, struct message_route route, const char *text,
                          size_t length, bool at_front) {
    struct queued_message *message = alloc_zeroed(1, sizeof *message + length);
    memcpy(message->text, text, length);
    message->length = length;
    message->route = route;
    count_queued(local, (int64_t)(sizeof *message + length));
    if (!local->first) {
        local->first = local->last = message;
    } else if (at_front) {
        message->next = local->first;
        local->first = message;
    } else {
        local->last = local->last->next = message;
    }
}

void local_socket_dequeue(struct local_socket *local) {
    struct queued_message *message = local->first;
    local->first = message->next;
    count_queued(local, -(int64_t)(sizeof *message + message->length));
    free(message);
}

static void send_frame(struct local_socket *local, const struct leg *leg, enum frame_kind kind,
                       const char *data, size_t length) {
    if (!channels_send(local->gateway->cluster->channels, leg->node,
                       (struct frame){kind, leg->id, data, length}))
        local_socket_close(local, CLOSE_POLICY, "the relay cannot keep up");
}

struct leg leg_open(struct local_socket *local, const char *node) {
    struct gateway *gateway = local->gateway;
    struct leg leg = {.id = ++gateway->cluster->last_serial};
    text_copy(leg.node, sizeof leg.node, node);
    map_add(&gateway->by_leg, &leg.id, sizeof leg.id, local);
    struct buffer report = {0};
    hub_merge_report(local->home, local->report);
    frame_write_report(&report, local->report, local->address);
    send_frame(local, &leg, FRAME_OPEN, report.data, report.length);
    buffer_free(&report);
    return leg;
}

void leg_send(struct local_socket *local, const struct leg *leg, const char *text, size_t length) {
    if (leg->id)
        send_frame(local, leg, FRAME_MESSAGE, text, length);
    else
        hub_receive(local->home, text, length);
}

void leg_ask_report(struct local_socket *local, const struct leg *leg) {
    if (leg->id)
        send_frame(local, leg, FRAME_ASK_REPORT, NULL, 0);
    else
        hub_ask_report(local->home);
}

void leg_hang_up(struct local_socket *local, struct leg *leg) {
    if (leg->id && map_remove(&local->gateway->by_leg, &leg->id, sizeof leg->id))
        send_frame(local, leg, FRAME_HANG_UP, NULL, 0);
    *leg = (struct leg){0};
}
