/* What a cluster has to know of the protocol, so that it need not read messages itself. */
#include "base/alloc.h"
#include "base/json_flat.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "rooms/hub/dispatch.h"

static enum route_kind kind_of(struct json_word type) {
    static const struct {
        const char *type;
        enum route_kind kind;
    } routes[] = {
        {"join", ROUTE_JOIN},
        {"create", ROUTE_CREATE},
        {"quick_play", ROUTE_QUICK_PLAY},
        {"knock", ROUTE_KNOCK},
        {"leave", ROUTE_LEAVE},
        {"look_ahead", ROUTE_PREFERENCE},
        {"watch_event", ROUTE_EVENT},
        {"unwatch_event", ROUTE_EVENT},
    };
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        if (json_word_is(type, routes[i].type))
            return routes[i].kind;
    return ROUTE_STAY;
}

static bool read_plain_route(const char *text, size_t length, struct message_route *route) {
    struct json_flat message;
    if (!json_flat_read(text, length, &message))
        return false;
    const struct json_flat_field *type = json_flat_get(&message, "type");
    const struct json_flat_field *id = json_flat_get(&message, "id");
    *route = (struct message_route){.id = id && id->number >= 0 ? id->number : NO_MESSAGE_ID};
    return !type || kind_of(type->word) == ROUTE_STAY;
}

struct message_route hub_read_route(const char *text, size_t length) {
    struct message_route route;
    if (read_plain_route(text, length, &route))
        return route;
    json_t *message = json_read_outline(text, length);
    const char *type = json_text_at(message, "type");
    route = (struct message_route){.kind = kind_of((struct json_word){type, strlen(type)}),
                                   .id = dispatch_read_id(message)};
    if ((route.kind == ROUTE_JOIN || route.kind == ROUTE_KNOCK) &&
        !hub_parse_code(json_text_at(message, "room"), route.code))
        route.code[0] = '\0';
    json_decref(message);
    return route;
}

char *hub_write_way_back(const char *code, const char *entry, size_t length) {
    json_t *entered = json_read_outline(entry, length);
    json_t *join = json_pack("{ss ss sb sO* sO*}", "type", "join", "room", code, "resume", true,
                             "password", json_object_get(entered, "password"), "spectate",
                             json_object_get(entered, "spectate"));
    char *text = json_dumps(join, JSON_COMPACT);
    json_decref(join);
    json_decref(entered);
    return text;
}

const char *hub_way_out(void) {
    return "{\"type\":\"leave\"}";
}

void hub_write_refusal(int64_t id, const struct refusal *why, struct buffer *out) {
    json_write_object(out, NULL);
    json_write_text(out, "type", "error");
    json_write_int(out, "id", id);
    refusal_write(why, out);
    json_end_object(out);
}

struct hub_message hub_read_message(const char *text, size_t length) {
    static const char *const beginnings[] = {[MESSAGE_OK] = "{\"type\":\"ok\"",
                                             [MESSAGE_ERROR] = "{\"type\":\"error\"",
                                             [MESSAGE_ROOM] = "{\"type\":\"room\"",
                                             [MESSAGE_LEFT] = "{\"type\":\"left\"",
                                             [MESSAGE_BESIDE_ROOM] = "{\"type\":\"notice\""};
    struct hub_message message = {.id = NO_MESSAGE_ID, .text = text, .length = length};
    for (enum message_kind kind = MESSAGE_OK; kind < COUNT_OF(beginnings); kind++)
        if (length > strlen(beginnings[kind]) &&
            memcmp(text, beginnings[kind], strlen(beginnings[kind])) == 0)
            message.kind = kind;
    if (message.kind == MESSAGE_OK || message.kind == MESSAGE_ERROR) {
        json_t *answer = json_read_outline(text, length);
        message.id = dispatch_read_id(answer);
        json_decref(answer);
    }
    return message;
}
