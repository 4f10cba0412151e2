/* The routes about the rooms that an account keeps. */
#include "api/call.h"

static void list_rooms(struct call *call) {
    call_answer_query(call, "list_kept_rooms", json_pack("{ss}", "player", call->player.id));
}

/* The store has deleted it if it rested. */
static void close_in_memory(struct call *call, const json_t *answer) {
    if (call->api->ports.close_room(call->api->ports.rooms, call->subject))
        call_write(call, "barrier", NULL, call_confirm);
    else
        call_confirm(call, answer);
}

/* Asks first, since a node of release 0.1.0 stops at this write, even if it is refused. */
static void close_if_own(struct call *call, const json_t *found) {
    if (strcmp(json_text_at(json_object_get(found, "keeper"), "id"), call->player.id) == 0)
        call_write(
            call, "close_kept_room",
            json_pack("{ss ss}", "code", json_text_at(found, "code"), "player", call->player.id),
            close_in_memory);
    else
        call_fail(call, "no_such_room", NULL, "you keep no room of that code");
}

static void close_room(struct call *call) {
    char code[ROOM_CODE_SIZE];
    if (hub_parse_code(call->subject, code))
        call_query(call, "find_kept_room", json_pack("{ss}", "code", code), close_if_own);
    else
        close_if_own(call, NULL);
}

const struct route kept_room_routes[] = {
    {"GET", "me/rooms", ACCESS_PLAYER, list_rooms},
    {"POST", "me/rooms/*/close", ACCESS_PLAYER, close_room},
    {0},
};
