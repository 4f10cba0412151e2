/* Takes a local socket's queued messages, one by one, to the node that each concerns. */
#include "base/json_read.h"
#include "base/json_write.h"
#include "cluster/directory.h"
#include "cluster/local_socket.h"
#include "cluster/takeover.h"

#include <stdlib.h>

enum { MAX_UNANSWERED = 512 };

static bool head_is(const struct local_socket *local, const char *type) {
    return strcmp(json_text_at(local->first->parsed, "type"), type) == 0;
}

static bool head_enters_room(const struct local_socket *local) {
    return head_is(local, "join") || head_is(local, "create") || head_is(local, "quick_play");
}

/* What it asks of another node must outlast that node, so a report has to bring it home. */
static bool head_asks_afar(const struct local_socket *local) {
    return local->current.id && head_is(local, "look_ahead");
}

/* An event is watched from the socket's own node, so the watch outlasts any room and its node. */
static bool head_is_for_home(const struct local_socket *local) {
    return local->current.id && (head_is(local, "watch_event") || head_is(local, "unwatch_event"));
}

/* False when the socket must wait. */
static bool forward_head(struct local_socket *local) {
    struct queued_message *message = local->first;
    struct refusal why;
    if (!message->parsed)
        message->parsed = json_read_outline(message->text, message->length);
    if (head_enters_room(local) || head_is(local, "leave") || head_is(local, "knock") ||
        head_asks_afar(local) || head_is_for_home(local)) {
        local->state = DRAINING;
        leg_ask_report(local, &local->current);
        return false;
    }
    int64_t id;
    if (local->current.id && json_check_int(json_object_get(message->parsed, "id"), "id",
                                            -INT64_MAX, INT64_MAX - 1, &id, &why)) {
        if (json_array_size(local->unanswered) >= MAX_UNANSWERED)
            return false;
        json_array_append_new(local->unanswered, json_integer(id));
    }
    leg_send(local, &local->current, message->text, message->length);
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

static void take_whereabouts(void *cluster, uint64_t socket, const json_t *answer) {
    struct gateway *gateway = ((struct cluster *)cluster)->gateway;
    struct local_socket *local = map_get(&gateway->by_socket, &socket, sizeof socket);
    char code[ROOM_CODE_SIZE];
    if (!local || local->state != LOCATING ||
        !hub_parse_code(json_text_at(local->first->parsed, "room"), code) ||
        strcmp(code, json_text_at(answer, "code")) != 0)
        return;
    const char *node = json_text_at(answer, "node");
    if (*node && !directory_is_alive(gateway->cluster->directory, node))
        local->state = DRAINED;
    else
        choose_target(local, node);
    local_socket_wake(local);
}

static struct payer payer_of(const struct local_socket *local) {
    const char *player_id = json_text_at(json_object_get(local->report, "player"), "id");
    return (struct payer){payer_key(local->address), payer_key(player_id)};
}

static void locate_head(struct local_socket *local) {
    struct cluster *cluster = local->gateway->cluster;
    bool greeted = json_is_object(json_object_get(local->report, "player"));
    char code[ROOM_CODE_SIZE];
    const char *node = "";
    if (greeted && (head_is(local, "create") || head_is_for_home(local))) {
        node = cluster->node;
    } else if (greeted && head_is(local, "quick_play")) {
        /* All quick play goes to one node, or players on different nodes would never meet. */
        node = directory_choose(cluster->directory, "quick_play");
    } else if (greeted && head_is(local, "join") &&
               hub_parse_code(json_text_at(local->first->parsed, "room"), code)) {
        node = takeover_known_owner(cluster->rooms, code);
        if (!node)
            takeover_seek(cluster->rooms, code, payer_of(local),
                          (struct store_reply){take_whereabouts, cluster, local->socket});
    } else if (greeted && head_is(local, "knock") &&
               hub_parse_code(json_text_at(local->first->parsed, "room"), code)) {
        /* Seeking would wake a resting room, which every node's store can answer for. */
        const char *owner = takeover_known_owner(cluster->rooms, code);
        node = owner ? owner : "";
    }
    local->state = LOCATING;
    if (node)
        choose_target(local, node);
}

static void remember_way_back(struct local_socket *local, const char *code) {
    const json_t *message = local->first->parsed;
    if (*code && (local->first->is_refused || !head_enters_room(local)))
        return;
    json_decref(local->rejoin);
    local->rejoin = !*code ? NULL
                           : json_pack("{ss ss sb sO* sO*}", "type", "join", "room", code, "resume",
                                       true, "password", json_object_get(message, "password"),
                                       "spectate", json_object_get(message, "spectate"));
}

static void finish_head(struct local_socket *local) {
    static const char leave[] = "{\"type\":\"leave\"}";
    if (local->must_leave_former)
        leg_send(local, &local->former, leave, strlen(leave));
    local->must_leave_former = false;
    leg_hang_up(local, &local->former);
    if (local->target.id == local->current.id)
        remember_way_back(local, json_text_at(local->report, "room"));
    else
        leg_hang_up(local, &local->target);
    local->target = (struct leg){0};
    if (!local->rejoin)
        leg_hang_up(local, &local->current);
    /* The client could not be put back in its room, and does not know. Closing makes it
     * reconnect. */
    if (local->is_displaced)
        local_socket_close(local, CLOSE_GOING_AWAY, "the room has moved");
    local_socket_dequeue(local);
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

static void refuse_unanswered(struct local_socket *local) {
    const struct socket_port *sockets = &local->gateway->cluster->ports.sockets;
    struct refusal why;
    refuse(&why, "room_moved", NULL,
           "the room's server went away before it answered; the next \"room\" shows what stands");
    for (size_t i = 0; i < json_array_size(local->unanswered); i++) {
        struct buffer out = {0};
        json_write_object(&out, NULL);
        json_write_text(&out, "type", "error");
        json_write_value(&out, "id", json_array_get(local->unanswered, i));
        refusal_write(&why, &out);
        json_end_object(&out);
        sockets->send(sockets->self, local->socket, out.data, out.length);
        buffer_free(&out);
    }
    json_array_clear(local->unanswered);
}

static void queue_rejoin(struct local_socket *local) {
    char *text = json_dumps(local->rejoin, JSON_COMPACT);
    local_socket_enqueue(local, text, strlen(text), true);
    free(text);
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
        local->is_displaced = local->rejoin;
        if (local->rejoin && local->state != ENTERING)
            queue_rejoin(local);
        else if (local->state != ENTERING)
            local->state = FORWARDING;
    }
    local_socket_wake(local);
}
