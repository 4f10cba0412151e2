/* The routes of events. A call's notes are the arguments of its operation. */
#include "api/admin_writes.h"
#include "api/event_codes.h"
#include "api/event_input.h"
#include "base/event_limits.h"
#include "base/table_code.h"

enum { EVENTS_A_PAGE = 50, MAX_EVENTS_A_PAGE = 100 };

/* Too few for one address to fill the server before its first ones count as abandoned. */
static const struct rate_rule EVENTS_AN_ADDRESS = {.burst = 100, .interval_ms = 600000};

static void note(struct call *call, const char *key, const char *text) {
    json_object_set_new(call->notes, key, json_string(text));
}

static json_t *reading_arguments(const struct call *call) {
    struct buffer home = {0};
    call_write_home_address(call, &home);
    json_t *arguments = json_pack("{ss ss ss}", "code", json_text_at(call->notes, "code"), "player",
                                  call->player.id, "home", buffer_text(&home));
    buffer_free(&home);
    return arguments;
}

/* A write that outlasted its patience has been answered already. */
static void read_back(struct call *call, call_step *next) {
    if (call->answered)
        call_finish(call);
    else
        call_query(call, "event_text", reading_arguments(call), next);
}

static void answer_created(struct call *call, const json_t *answer) {
    const json_t *text = json_object_get(answer, "text");
    call_answer_bytes(call, 201, JSON_CONTENT_TYPE, json_string_value(text),
                      json_string_length(text));
}

static call_step on_created;

static void create_with_new_code(struct call *call) {
    char code[EVENT_CODE_SIZE] = "";
    for (size_t i = 0; i < sizeof code - 1; i++)
        code[i] = CODE_ALPHABET[rng_below(&call->api->rng, sizeof CODE_ALPHABET - 1)];
    note(call, "code", code);
    call->takes_refusal = true;
    call_write(call, "create_event", json_incref(call->notes), on_created);
}

static void on_created(struct call *call, const json_t *answer) {
    const json_t *error = json_object_get(answer, "error");
    if (strcmp(json_text_at(error, "code"), "code_taken") == 0) {
        create_with_new_code(call);
    } else if (error) {
        call_refund(call, "new events", call->address, EVENTS_AN_ADDRESS);
        call_fail(call, json_text_at(error, "code"), NULL, json_text_at(error, "message"));
    } else {
        event_codes_remember(call);
        read_back(call, answer_created);
    }
}

static void create(struct call *call) {
    struct refusal why;
    if (!event_input_new_event(call, call->notes, &why)) {
        call_refuse(call, &why);
        return;
    }
    if (!call_spend(call, "new events", call->address, EVENTS_AN_ADDRESS))
        return;
    char seed[TOKEN_SIZE];
    token_generate(&call->api->rng, seed);
    note(call, "seed", seed);
    note(call, "by", call->player.id);
    create_with_new_code(call);
}

static void answer_csv(struct call *call, const json_t *answer) {
    buffer_printf(&call->headers, "Content-Disposition: attachment; filename=\"event-%s.csv\"\r\n",
                  json_text_at(call->notes, "code"));
    call_pass_on_as(call, "text/csv; charset=utf-8", answer);
}

static void show(struct call *call) {
    enum { FORMAT_JSON, FORMAT_CSV, FORMAT_SPREADSHEET };
    static const char *const formats[] = {"json", "csv", "spreadsheet", NULL};
    int format = FORMAT_JSON;
    struct refusal why;
    if (!json_read_choice(call->input, "format", OPTIONAL, formats, &format, &why)) {
        call_refuse(call, &why);
    } else if (format == FORMAT_JSON) {
        json_object_update_new(call->notes, reading_arguments(call));
        event_codes_query(call, "event_text", call_pass_on);
    } else {
        json_object_set_new(call->notes, "spreadsheet", json_boolean(format == FORMAT_SPREADSHEET));
        event_codes_query(call, "event_csv", answer_csv);
    }
}

static void show_round(struct call *call) {
    int round = 0;
    struct refusal why;
    if (!call_read_number(call, "number", 1, EVENT_MAX_ROUNDS, &round, &why)) {
        call_refuse(call, &why);
        return;
    }
    json_object_set_new(call->notes, "round", json_integer(round));
    event_codes_query(call, "event_round_text", call_pass_on);
}

static const struct change {
    const char *path, *operation;
    const char *caller_as;    /* "by" for what only the organiser may do. */
    event_input_reader *read; /* May be NULL. */
} changes[] = {
    {"events/*/join", "join_event", "player", NULL},
    {"events/*/leave", "leave_event", "player", NULL},
    {"events/*/next", "start_round", "by", event_input_next_round},
    {"events/*/edit", "edit_event", "by", event_input_changes},
    {"events/*/remove", "remove_from_event", "by", event_input_player},
    {"events/*/restore", "restore_to_event", "by", event_input_player},
    {"events/*/end-table", "end_event_table", "by", event_input_room},
    {"events/*/add-round", "add_event_round", "by", event_input_new_round},
    {"events/*/drop-round", "drop_event_round", "by", event_input_round_number},
    {"events/*/hand-over", "hand_over_event", "by", event_input_player},
    {"events/*/finish", "finish_event", "by", NULL},
};

static void on_changed(struct call *call, const json_t *brief) {
    if (json_bool_at(call->input, "brief") || json_bool_at(brief, "gone"))
        call_answer(call, 200, json_deep_copy(brief));
    else
        read_back(call, call_pass_on);
}

static void write_change(struct call *call, const json_t *found) {
    (void)found;
    const struct change *change = changes;
    while (strcmp(change->path, call->route->path) != 0)
        change++;
    bool brief = false;
    struct refusal why;
    note(call, change->caller_as, call->player.id);
    if (json_read_bool(call->input, "brief", OPTIONAL, &brief, &why) &&
        (!change->read || change->read(call, call->notes, &why)))
        call_write(call, change->operation, json_incref(call->notes), on_changed);
    else
        call_refuse(call, &why);
}

/* Asks first, since a node of release 0.1.0 stops at these writes, even if they are refused. */
static void change(struct call *call) {
    event_codes_query(call, "find_event", write_change);
}

static void list_own(struct call *call) {
    call_answer_query(call, "list_own_events", json_pack("{ss}", "player", call->player.id));
}

static void list_all(struct call *call) {
    int limit = EVENTS_A_PAGE;
    struct refusal why;
    if (call_read_number(call, "limit", 1, MAX_EVENTS_A_PAGE, &limit, &why))
        call_answer_query(
            call, "list_all_events",
            json_pack("{si ss*}", "limit", limit, "cursor", call_parameter(call, "cursor")));
    else
        call_refuse(call, &why);
}

static void write_as_admin(struct call *call, const char *kind, const char *operation) {
    const char *code = json_text_at(call->notes, "code");
    admin_write(call, (struct admin_act){.kind = kind, .subject = code}, operation,
                json_pack("{ss}", "code", code), admin_confirm);
}

static void end_found(struct call *call, const json_t *found) {
    (void)found;
    write_as_admin(call, "end_event", "stop_event");
}

static void delete_found(struct call *call, const json_t *found) {
    (void)found;
    write_as_admin(call, "delete_event", "delete_event");
}

static void end_as_admin(struct call *call) {
    event_codes_query(call, "find_event", end_found);
}

static void delete_as_admin(struct call *call) {
    event_codes_query(call, "find_event", delete_found);
}

const struct route event_routes[] = {
    {"POST", "events", ACCESS_PLAYER, create},
    {"GET", "events/*", ACCESS_OPTIONAL, show},
    {"GET", "events/*/round", ACCESS_PUBLIC, show_round},
    {"POST", "events/*/join", ACCESS_PLAYER, change},
    {"POST", "events/*/leave", ACCESS_PLAYER, change},
    {"POST", "events/*/next", ACCESS_PLAYER, change},
    {"POST", "events/*/edit", ACCESS_PLAYER, change},
    {"POST", "events/*/remove", ACCESS_PLAYER, change},
    {"POST", "events/*/restore", ACCESS_PLAYER, change},
    {"POST", "events/*/end-table", ACCESS_PLAYER, change},
    {"POST", "events/*/add-round", ACCESS_PLAYER, change},
    {"POST", "events/*/drop-round", ACCESS_PLAYER, change},
    {"POST", "events/*/hand-over", ACCESS_PLAYER, change},
    {"POST", "events/*/finish", ACCESS_PLAYER, change},
    {"GET", "me/events", ACCESS_PLAYER, list_own},
    {"GET", "admin/events", ACCESS_ADMIN, list_all},
    {"POST", "admin/events/*/end", ACCESS_ADMIN, end_as_admin},
    {"POST", "admin/events/*/delete", ACCESS_ADMIN, delete_as_admin},
    {0},
};
