/* Takes a local socket's queued messages, one by one, to the node that each concerns. */
#include "cluster/directory/directory.h"
#include "cluster/relay/local_socket.h"
#include "cluster/rooms/takeover.h"

#include <stdlib.h>

enum { MAX_UNANSWERED = 512 };

static bool enters_room(enum route_kind kind) {
    return kind == ROUTE_JOIN || kind == ROUTE_CREATE || kind == ROUTE_QUICK_PLAY;
}

/* A preference must outlast the room's node, so a report has to bring it home. An event is watched
 * from home, for the same reason. */
static bool needs_report(const struct local_socket *local, enum route_kind kind) {
    return kind == ROUTE_PREFERENCE || kind == ROUTE_EVENT ? local->current.id != 0
                                                           : kind != ROUTE_STAY;
}

/* False, with nothing done, if it has to wait for answers. */
static bool forward(struct local_socket *local, int64_t id, const char *text, size_t length) {
    if (local->current.id && id != NO_MESSAGE_ID) {
        if (local->unanswered.length >= MAX_UNANSWERED * sizeof id)
            return false;
        buffer_append(&local->unanswered, &id, sizeof id);
    }
    leg_send(local, &local->current, text, length);
    return true;
}

/* False when the socket must wait. */
static bool forward_head(struct local_socket *local) {
    const struct queued_message *message = local->first;
    if (needs_report(local, message->route.kind)) {
        local->state = DRAINING;
        leg_ask_report(local, &local->current);
        return false;
    }
    if (!forward(local, message->route.id, message->text, message->length))
        return false;
    local_socket_dequeue(local);
    return true;
}

/* `node` is "" where any will do. */
static void choose_target(struct local_socket *local, const char *node) {
    struct cluster *cluster = local->gateway->cluster;
    if (!*node || strcmp(node, local->current.node) == 0)
        local->target = local->current;
    else
        local->target = node_is(cluster, node) ? (struct leg){0} : leg_open(local, node);
    local->state = LOCATED;
}

static void take_whereabouts(struct cluster *cluster, const struct seeker *seeker) {
    struct local_socket *local =
        map_get(&cluster->gateway->by_socket, &seeker->reply.id, sizeof(socket_id));
    if (!local || local->state != LOCATING || strcmp(local->first->route.code, seeker->code) != 0)
        return;
    const char *node = seeker->node;
    if (*node && !directory_is_alive(cluster->directory, node))
        local->state = DRAINED;
    else
        choose_target(local, node);
    local_socket_wake(local);
}

/* NULL if the answer comes later. */
static const char *find_room(const struct local_socket *local, const char *code) {
    struct cluster *cluster = local->gateway->cluster;
    const char *node = takeover_known_owner(cluster->rooms, code);
    if (node)
        return node;
    struct seeker seeker = {.tell = take_whereabouts, .reply.id = local->socket};
    memcpy(seeker.code, code, sizeof seeker.code);
    takeover_seek(cluster->rooms, seeker,
                  (struct payer){payer_key(local->address), payer_key(local->report->player.id)});
    return NULL;
}

static void locate_head(struct local_socket *local) {
    struct cluster *cluster = local->gateway->cluster;
    const struct message_route *route = &local->first->route;
    enum route_kind kind = local->report->player.id[0] ? route->kind : ROUTE_STAY;
    const char *node = "";
    if (kind == ROUTE_CREATE || kind == ROUTE_EVENT) {
        node = cluster->node;
    } else if (kind == ROUTE_QUICK_PLAY) {
        /* All quick play goes to one node, or players on different nodes would never meet. */
        node = directory_choose(cluster->directory, "quick_play");
    } else if (kind == ROUTE_JOIN && route->code[0]) {
        node = find_room(local, route->code);
    } else if (kind == ROUTE_KNOCK && route->code[0]) {
        /* Seeking would wake a resting room, which every node's store can answer for. */
        const char *owner = takeover_known_owner(cluster->rooms, route->code);
        node = owner ? owner : "";
    }
    local->state = LOCATING;
    if (node)
        choose_target(local, node);
}

static void remember_way_back(struct local_socket *local, const char *code) {
    const struct queued_message *message = local->first;
    if (*code && (message->is_refused || !enters_room(message->route.kind)))
        return;
    free(local->way_back);
    local->way_back = *code ? hub_write_way_back(code, message->text, message->length) : NULL;
}

static void finish_head(struct local_socket *local) {
    if (local->must_leave_former)
        leg_send(local, &local->former, hub_way_out(), strlen(hub_way_out()));
    if (local->must_leave_former && !local->former.id) {
        local->stale_reports++;
        leg_ask_report(local, &local->former);
    }
    local->must_leave_former = false;
    leg_hang_up(local, &local->former);
    if (local->target.id == local->current.id)
        remember_way_back(local, local->report->room);
    else
        leg_hang_up(local, &local->target);
    local->target = (struct leg){0};
    if (!local->way_back)
        leg_hang_up(local, &local->current);
    /* The client could not be put back in its room, and does not know. Closing makes it
     * reconnect. */
    if (local->is_displaced)
        local_socket_close(local, CLOSE_GOING_AWAY, "the room has moved");
    local_socket_dequeue(local);
    free(local->report);
    local->report = NULL;
    local->state = FORWARDING;
}

void routing_advance(struct local_socket *local) {
    while (local->first && !local->is_closed) {
        if (local->state == DRAINED) {
            locate_head(local);
        } else if (local->state == LOCATED) {
            local->state = ENTERING;
            leg_send(local, &local->target, local->first->text, local->first->length);
            leg_ask_report(local, &local->target);
        } else if (local->state == ENTERED) {
            finish_head(local);
        } else if (local->state != FORWARDING || !forward_head(local)) {
            return;
        }
    }
}

void routing_take(struct local_socket *local, const char *text, size_t length) {
    struct message_route route = hub_read_route(text, length);
    if (!local->first && route.kind == ROUTE_STAY && forward(local, route.id, text, length))
        return;
    local_socket_enqueue(local, route, text, length, false);
    routing_advance(local);
}

static void refuse_unanswered(struct local_socket *local) {
    const struct socket_port *sockets = &local->gateway->cluster->ports.sockets;
    struct refusal why;
    refuse(&why, "room_moved", NULL,
           "the room's server went away before it answered; the next \"room\" shows what stands");
    for (size_t at = 0; at < local->unanswered.length; at += sizeof(int64_t)) {
        int64_t id;
        struct buffer out = {0};
        memcpy(&id, local->unanswered.data + at, sizeof id);
        hub_write_refusal(id, &why, &out);
        sockets->send(sockets->self, local->socket, out.data, out.length);
        buffer_free(&out);
    }
    local->unanswered.length = 0;
}

static void queue_rejoin(struct local_socket *local) {
    size_t length = strlen(local->way_back);
    local_socket_enqueue(local, hub_read_route(local->way_back, length), local->way_back, length,
                         true);
    local->state = FORWARDING;
}

void routing_lose_node(struct local_socket *local, const char *node) {
    if (local->state == ENTERED)
        finish_head(local);
    bool lost_room = strcmp(local->current.node, node) == 0;
    bool lost_target = strcmp(local->target.node, node) == 0;
    if (!lost_room && !lost_target)
        return;
    /* The client got its answer, but the report died with the node, so its room is not known. */
    if (lost_target && local->first->is_answered) {
        local_socket_close(local, CLOSE_GOING_AWAY, "the room has moved");
        return;
    }
    if (lost_target || local->state == LOCATED) {
        leg_hang_up(local, &local->target);
        local->state = FORWARDING;
    }
    if (lost_room) {
        refuse_unanswered(local);
        leg_hang_up(local, &local->current);
        local->is_displaced = local->way_back;
        if (local->way_back && local->state != ENTERING)
            queue_rejoin(local);
        else if (local->state != ENTERING)
            local->state = FORWARDING;
    }
    local_socket_wake(local);
}
