/* The routes under /api/admin. */
#include "api/call.h"
#include "base/log.h"
#include "games/game.h"

static void list_held(struct call *call) {
    call_answer_query(call, "list_held", NULL);
}

static void on_judged(struct call *call, const json_t *answer) {
    log_info("admin %s: %s for match %s", call->player.id, strrchr(call->route->path, '/') + 1,
             call->subject);
    call_confirm(call, answer);
}

static void approve(struct call *call) {
    call_write(call, "approve_result", json_pack("{ss}", "match", call->subject), on_judged);
}

static void strike(struct call *call) {
    struct refusal why;
    int seat = -1;
    if (json_read_int(call->input, "seat", OPTIONAL, 0, GAME_MAX_SEATS - 1, &seat, &why))
        call_write(call, "strike_result",
                   json_pack("{ss so*}", "match", call->subject, "seat",
                             seat < 0 ? NULL : json_integer(seat)),
                   on_judged);
    else
        call_refuse(call, &why);
}

static void on_room_closed(struct call *call, const json_t *answer) {
    log_info("admin %s: closed a room", call->player.id);
    call_confirm(call, answer);
}

static void close_room(struct call *call) {
    if (call->api->ports.close_room(call->api->ports.rooms, call->subject))
        call_write(call, "barrier", NULL, on_room_closed);
    else
        call_fail(call, "no_such_room", NULL, "no open room has that code");
}

const struct route admin_routes[] = {
    {"GET", "admin/held", ACCESS_ADMIN, list_held},
    {"POST", "admin/matches/*/approve", ACCESS_ADMIN, approve},
    {"POST", "admin/matches/*/strike", ACCESS_ADMIN, strike},
    {"POST", "admin/rooms/*/close", ACCESS_ADMIN, close_room},
    {0},
};
