/* The routes under /api/admin. */
#include "api/admin_writes.h"
#include "api/member_steps.h"
#include "games/game.h"

#include <limits.h>

enum { ROWS_A_PAGE = 50, MAX_ROWS_A_PAGE = 100 };

static void list_held(struct call *call) {
    call_answer_query(call, "list_held", NULL);
}

static void approve(struct call *call) {
    admin_write(call, (struct admin_act){.kind = "approve", .subject = call->subject},
                "approve_result", json_pack("{ss}", "match", call->subject), admin_confirm);
}

static void strike(struct call *call) {
    struct refusal why;
    int seat = -1;
    if (json_read_int(call->input, "seat", OPTIONAL, 0, GAME_MAX_SEATS - 1, &seat, &why))
        admin_write(call, (struct admin_act){.kind = "strike", .subject = call->subject},
                    "strike_result",
                    json_pack("{ss so*}", "match", call->subject, "seat",
                              seat < 0 ? NULL : json_integer(seat)),
                    admin_confirm);
    else
        call_refuse(call, &why);
}

static bool close_in_memory(const struct call *call) {
    return call->api->ports.close_room(call->api->ports.rooms, call->subject);
}

/* The store has deleted it if it rested. */
static void on_kept_room_closed(struct call *call, const json_t *answer) {
    if (close_in_memory(call))
        call_write(call, "barrier", NULL, admin_confirm);
    else
        admin_confirm(call, answer);
}

static void close_found_room(struct call *call, const json_t *found) {
    const char *code = json_text_at(found, "code");
    struct admin_act act = {.kind = "close_room", .subject = code};
    if (json_object_get(found, "keeper"))
        admin_write(call, act, "close_kept_room", json_pack("{ss}", "code", code),
                    on_kept_room_closed);
    else if (close_in_memory(call))
        admin_write(call, act, "barrier", json_object(), admin_confirm);
    else
        call_fail(call, "no_such_room", NULL, "no open room has that code");
}

static void close_room(struct call *call) {
    char code[ROOM_CODE_SIZE];
    if (hub_parse_code(call->subject, code))
        call_query(call, "find_kept_room", json_pack("{ss}", "code", code), close_found_room);
    else
        close_found_room(call, NULL);
}

static void list_kept_rooms(struct call *call) {
    struct refusal why;
    int limit = ROWS_A_PAGE;
    if (call_read_number(call, "limit", 1, MAX_ROWS_A_PAGE, &limit, &why))
        call_answer_query(
            call, "list_all_kept_rooms",
            json_pack("{ss* si}", "cursor", call_parameter(call, "cursor"), "limit", limit));
    else
        call_refuse(call, &why);
}

static void on_players_found(struct call *call, const json_t *found) {
    json_t *answer = json_deep_copy(found);
    json_object_set_new(answer, "proxy_sign_on", json_boolean(call->api->settings.proxy_sign_on));
    call_answer(call, 200, answer);
}

static void search_players(struct call *call) {
    static const char *const kinds[] = {"all", "banned", "accounts", "guests", "admins", NULL};
    struct refusal why;
    int kind = 0, limit = ROWS_A_PAGE;
    if (json_read_choice(call->input, "show", OPTIONAL, kinds, &kind, &why) &&
        call_read_number(call, "limit", 1, MAX_ROWS_A_PAGE, &limit, &why))
        call_query(call, "search_players",
                   json_pack("{ss* ss ss* si}", "search", call_parameter(call, "search"), "show",
                             kinds[kind], "cursor", call_parameter(call, "cursor"), "limit", limit),
                   on_players_found);
    else
        call_refuse(call, &why);
}

static void list_acts(struct call *call) {
    struct refusal why;
    int before = INT_MAX, limit = ROWS_A_PAGE;
    if (call_read_number(call, "cursor", 1, INT_MAX, &before, &why) &&
        call_read_number(call, "limit", 1, MAX_ROWS_A_PAGE, &limit, &why))
        call_answer_query(call, "list_admin_acts",
                          json_pack("{si si}", "before", before, "limit", limit));
    else
        call_refuse(call, &why);
}

const struct route admin_routes[] = {
    {"GET", "admin/held", ACCESS_ADMIN, list_held},
    {"POST", "admin/matches/*/approve", ACCESS_ADMIN, approve},
    {"POST", "admin/matches/*/strike", ACCESS_ADMIN, strike},
    {"GET", "admin/kept-rooms", ACCESS_ADMIN, list_kept_rooms},
    {"POST", "admin/rooms/*/close", ACCESS_ADMIN, close_room},
    {"GET", "admin/players", ACCESS_ADMIN, search_players},
    {"POST", "admin/players/*/ban", ACCESS_ADMIN, member_ban},
    {"POST", "admin/players/*/unban", ACCESS_ADMIN, member_unban},
    {"POST", "admin/players/*/rename", ACCESS_ADMIN, member_rename},
    {"POST", "admin/players/*/promote", ACCESS_ADMIN, member_promote},
    {"POST", "admin/players/*/demote", ACCESS_ADMIN, member_demote},
    {"POST", "admin/players/*/reset-password", ACCESS_ADMIN, member_reset_password},
    {"POST", "admin/players/*/link", ACCESS_ADMIN, member_link},
    {"POST", "admin/players/*/unlink", ACCESS_ADMIN, member_unlink},
    {"GET", "admin/log", ACCESS_ADMIN, list_acts},
    {0},
};
