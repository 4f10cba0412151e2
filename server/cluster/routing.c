/* Takes a visitor's queued messages, one by one, to the node that each concerns. */
#include "base/json_read.h"
#include "base/json_write.h"
#include "cluster/directory.h"
#include "cluster/takeover.h"
#include "cluster/visitor.h"

#include <stdlib.h>

enum { MAX_UNANSWERED = 512 };

static bool head_is(const struct visitor *visitor, const char *type) {
    return strcmp(json_text_at(visitor->first->parsed, "type"), type) == 0;
}

static bool head_enters_room(const struct visitor *visitor) {
    return head_is(visitor, "join") || head_is(visitor, "create") || head_is(visitor, "quick_play");
}

/* False when the visitor must wait. */
static bool forward_head(struct visitor *visitor) {
    struct queued_message *message = visitor->first;
    struct refusal why;
    if (!message->parsed)
        message->parsed = json_read_outline(message->text, message->length);
    if (head_enters_room(visitor) || head_is(visitor, "leave")) {
        visitor->state = DRAINING;
        leg_ask_report(visitor, &visitor->current);
        return false;
    }
    int64_t id;
    if (visitor->current.id && json_check_int(json_object_get(message->parsed, "id"), "id",
                                              -INT64_MAX, INT64_MAX - 1, &id, &why)) {
        if (json_array_size(visitor->unanswered) >= MAX_UNANSWERED)
            return false;
        json_array_append_new(visitor->unanswered, json_integer(id));
    }
    leg_send(visitor, &visitor->current, message->text, message->length);
    visitor_dequeue(visitor);
    return true;
}

/* `node` is "" where any will do. */
static void choose_target(struct visitor *visitor, const char *node) {
    struct cluster *cluster = visitor->gateway->cluster;
    if (!*node || strcmp(node, visitor->current.node) == 0)
        visitor->target = visitor->current;
    else
        visitor->target = node_is(cluster, node) ? (struct leg){0} : leg_open(visitor, node);
    visitor->state = LOCATED;
}

static void take_whereabouts(void *cluster, uint64_t socket, const json_t *answer) {
    struct gateway *gateway = ((struct cluster *)cluster)->gateway;
    struct visitor *visitor = map_get(&gateway->by_socket, &socket, sizeof socket);
    char code[ROOM_CODE_SIZE];
    if (!visitor || visitor->state != LOCATING ||
        !hub_parse_code(json_text_at(visitor->first->parsed, "room"), code) ||
        strcmp(code, json_text_at(answer, "code")) != 0)
        return;
    const char *node = json_text_at(answer, "node");
    if (*node && !directory_is_alive(gateway->cluster->directory, node))
        visitor->state = DRAINED;
    else
        choose_target(visitor, node);
    visitor_wake(visitor);
}

static struct payer payer_of(const struct visitor *visitor) {
    const char *player_id = json_text_at(json_object_get(visitor->report, "player"), "id");
    return (struct payer){payer_key(visitor->address), payer_key(player_id)};
}

static void locate_head(struct visitor *visitor) {
    struct cluster *cluster = visitor->gateway->cluster;
    bool greeted = json_is_object(json_object_get(visitor->report, "player"));
    char code[ROOM_CODE_SIZE];
    const char *node = "";
    if (greeted && head_is(visitor, "create")) {
        node = cluster->node;
    } else if (greeted && head_is(visitor, "quick_play")) {
        /* Everyone who waits must wait in one place. */
        node = directory_choose(cluster->directory, "quick_play");
    } else if (greeted && head_is(visitor, "join") &&
               hub_parse_code(json_text_at(visitor->first->parsed, "room"), code)) {
        node = takeover_known_owner(cluster->rooms, code);
        if (!node)
            takeover_seek(cluster->rooms, code, payer_of(visitor),
                          (struct store_reply){take_whereabouts, cluster, visitor->socket});
    }
    visitor->state = LOCATING;
    if (node)
        choose_target(visitor, node);
}

static void remember_way_back(struct visitor *visitor, const char *code) {
    const json_t *message = visitor->first->parsed;
    if (*code && visitor->first->is_refused)
        return;
    json_decref(visitor->rejoin);
    visitor->rejoin = !*code ? NULL
                             : json_pack("{ss ss sO* sO*}", "type", "join", "room", code,
                                         "password", json_object_get(message, "password"),
                                         "spectate", json_object_get(message, "spectate"));
}

static void finish_head(struct visitor *visitor) {
    static const char leave[] = "{\"type\":\"leave\"}";
    if (visitor->must_leave_former)
        leg_send(visitor, &visitor->former, leave, strlen(leave));
    visitor->must_leave_former = false;
    leg_hang_up(visitor, &visitor->former);
    if (visitor->target.id == visitor->current.id)
        remember_way_back(visitor, json_text_at(visitor->report, "room"));
    else
        leg_hang_up(visitor, &visitor->target);
    visitor->target = (struct leg){0};
    if (!visitor->rejoin)
        leg_hang_up(visitor, &visitor->current);
    /* The client believes itself in a room that it is not in; a fresh socket sets that right. */
    if (visitor->is_displaced)
        visitor_close(visitor, CLOSE_GOING_AWAY, "the room has moved");
    visitor_dequeue(visitor);
    visitor->state = FORWARDING;
}

void routing_advance(struct visitor *visitor) {
    while (visitor->first && !visitor->is_closed) {
        if (visitor->state == DRAINED) {
            locate_head(visitor);
        } else if (visitor->state == LOCATED) {
            visitor->state = ENTERING;
            leg_send(visitor, &visitor->target, visitor->first->text, visitor->first->length);
            leg_ask_report(visitor, &visitor->target);
        } else if (visitor->state == ENTERED) {
            finish_head(visitor);
        } else if (visitor->state != FORWARDING || !forward_head(visitor)) {
            return;
        }
    }
}

static void refuse_unanswered(struct visitor *visitor) {
    const struct socket_port *sockets = &visitor->gateway->cluster->ports.sockets;
    struct refusal why;
    refuse(&why, "room_moved", NULL,
           "the room's server went away before it answered; the next \"room\" shows what stands");
    for (size_t i = 0; i < json_array_size(visitor->unanswered); i++) {
        struct buffer out = {0};
        json_write_object(&out, NULL);
        json_write_text(&out, "type", "error");
        json_write_value(&out, "id", json_array_get(visitor->unanswered, i));
        refusal_write(&why, &out);
        json_end_object(&out);
        sockets->send(sockets->self, visitor->socket, out.data, out.length);
        buffer_free(&out);
    }
    json_array_clear(visitor->unanswered);
}

static void queue_rejoin(struct visitor *visitor) {
    char *text = json_dumps(visitor->rejoin, JSON_COMPACT);
    visitor_enqueue(visitor, text, strlen(text), true);
    free(text);
    visitor->state = FORWARDING;
}

void routing_lose_node(struct visitor *visitor, const char *node) {
    if (visitor->state == ENTERED)
        finish_head(visitor);
    bool lost_room = strcmp(visitor->current.node, node) == 0;
    bool lost_target = strcmp(visitor->target.node, node) == 0;
    if (!lost_room && !lost_target)
        return;
    /* The client has heard an outcome whose report is lost, so the way back is not known. */
    if (lost_target && visitor->first->is_answered) {
        visitor_close(visitor, CLOSE_GOING_AWAY, "the room has moved");
        return;
    }
    if (lost_target || visitor->state == LOCATED) {
        leg_hang_up(visitor, &visitor->target);
        visitor->state = FORWARDING;
    }
    if (lost_room) {
        refuse_unanswered(visitor);
        leg_hang_up(visitor, &visitor->current);
        visitor->is_displaced = visitor->rejoin;
        if (visitor->rejoin && visitor->state != ENTERING)
            queue_rejoin(visitor);
        else if (visitor->state != ENTERING)
            visitor->state = FORWARDING;
    }
    visitor_wake(visitor);
}
