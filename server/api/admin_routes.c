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

static void search_players(struct call *call) {
    static const char *const choices[] = {"all", "banned", NULL};
    struct refusal why;
    int only_banned = 0;
    if (json_read_choice(call->input, "show", OPTIONAL, choices, &only_banned, &why))
        call_answer_query(
            call, "search_players",
            json_pack("{ss* sb}", "search", call_parameter(call, "search"), "banned", only_banned));
    else
        call_refuse(call, &why);
}

/* The other nodes of a cluster follow the notice that the ban leaves in the store. */
static void on_ban_stored(struct call *call, const json_t *answer) {
    bool banned = json_bool_at(call->notes, "banned");
    log_info("admin %s: %s for player %s", call->player.id, banned ? "ban" : "unban",
             call->subject);
    if (banned)
        hub_ban_player(call->api->hub, call->subject);
    call_confirm(call, answer);
}

static void store_ban(struct call *call, const json_t *found) {
    if (json_array_size(json_object_get(found, "players")) == 0)
        call_fail(call, "no_such_player", NULL, "no player has that id");
    else
        call_write(call, "set_banned",
                   json_pack("{ss sb}", "player", call->subject, "banned",
                             json_bool_at(call->notes, "banned")),
                   on_ban_stored);
}

static void set_banned(struct call *call, bool banned) {
    json_object_set_new(call->notes, "banned", json_boolean(banned));
    call_query(call, "find_players", json_pack("{s[s]}", "ids", call->subject), store_ban);
}

static void ban(struct call *call) {
    if (strcmp(call->subject, call->player.id) == 0)
        call_fail(call, "own_account", NULL, "an admin cannot ban themselves");
    else
        set_banned(call, true);
}

static void unban(struct call *call) {
    set_banned(call, false);
}

const struct route admin_routes[] = {
    {"GET", "admin/held", ACCESS_ADMIN, list_held},
    {"POST", "admin/matches/*/approve", ACCESS_ADMIN, approve},
    {"POST", "admin/matches/*/strike", ACCESS_ADMIN, strike},
    {"POST", "admin/rooms/*/close", ACCESS_ADMIN, close_room},
    {"GET", "admin/players", ACCESS_ADMIN, search_players},
    {"POST", "admin/players/*/ban", ACCESS_ADMIN, ban},
    {"POST", "admin/players/*/unban", ACCESS_ADMIN, unban},
    {0},
};
