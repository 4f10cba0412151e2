/* The routes that describe this server: what is open, its games, its rooms and its API. */
#include "api/game_list.h"
#include "api/gate.h"
#include "api/password.h"
#include "base/embedded.h"
#include "base/json_write.h"

enum { ROOMS_A_PAGE = 50 };

/* What the log-in page can do without. */
static json_t *describe_place(const struct call *call) {
    const struct api_settings *settings = &call->api->settings;
    bool tells = !gate_keeps_out(call);
    return json_pack("{ss? ss? ss?}", "lan_origin",
                     tells && call->is_local && settings->lan_origin[0] ? settings->lan_origin
                                                                        : NULL,
                     "public_url", tells && settings->public_url[0] ? settings->public_url : NULL,
                     "time_zone", tells ? settings->time_zone : NULL);
}

static json_t *describe_caller(const struct call *call) {
    return json_pack("{sO? sb sO? so*}", "player", json_object_get(call->caller, "player"),
                     "banned", call->banned, "role", json_object_get(call->caller, "role"),
                     "sign_on",
                     call->signed_on ? json_pack("{sb}", "has_password",
                                                 json_bool_at(call->caller, "has_password"))
                                     : NULL);
}

static void show_config(struct call *call) {
    const struct api_settings *settings = &call->api->settings;
    bool is_open = !settings->members_only;
    json_t *config =
        json_pack("{sb sb sb si si si sI ss sb}", "guests", is_open && settings->guests,
                  "registration", is_open && settings->registration, "members_only",
                  settings->members_only, "password_min_length", settings->password_min_length,
                  "password_max_length", PASSWORD_MAX_CHARACTERS, "name_max_length",
                  NAME_MAX_CHARACTERS, "now", (json_int_t)call_unix_ms(call), "site_name",
                  settings->site_name, "logo", settings->has_logo);
    json_object_update_new(config, describe_caller(call));
    json_object_update_new(config, describe_place(call));
    call_answer(call, 200, config);
}

static void list_rooms(struct call *call) {
    struct refusal why;
    struct buffer out = {0};
    int limit = ROOMS_A_PAGE;
    json_write_object(&out, NULL);
    if (call_read_number(call, "limit", 1, LOBBY_MAX_PAGE, &limit, &why) &&
        hub_write_lobby(call->api->hub, call_parameter(call, "game"),
                        call_parameter(call, "cursor"), limit, &out, &why)) {
        json_end_object(&out);
        call_answer_bytes(call, 200, JSON_CONTENT_TYPE, out.data, out.length);
    } else {
        call_refuse(call, &why);
    }
    buffer_free(&out);
}

static void show_openapi(struct call *call) {
    call_answer_bytes(call, 200, JSON_CONTENT_TYPE, embedded_openapi_json,
                      strlen(embedded_openapi_json));
}

const struct route service_routes[] = {
    {"GET", "config", ACCESS_OPTIONAL, show_config},
    {"GET", "games", ACCESS_ANY_ORIGIN, game_list_answer},
    {"GET", "rooms", ACCESS_PUBLIC, list_rooms},
    {"GET", "openapi.json", ACCESS_ANY_ORIGIN, show_openapi},
    {0},
};
