/* From a request to its route: the path, the method and the input; and then the gate. */
#include "api/call.h"
#include "api/game_files.h"
#include "api/gate.h"
#include "api/losses.h"
#include "base/alloc.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>

enum { MAX_OPEN_CALLS = 4096 };
static const char PREFIX[] = "/api/";
static const struct rate_rule REQUESTS_AN_ADDRESS = {.burst = 9000, .interval_ms = 5};

const struct route *const route_tables[] = {session_routes,
                                            leaderboard_routes,
                                            service_routes,
                                            match_routes,
                                            profile_routes,
                                            account_routes,
                                            admin_routes,
                                            invite_routes,
                                            kept_room_routes,
                                            feed_routes,
                                            event_routes,
                                            edition_routes,
                                            NULL};

struct api *api_create(const struct api_settings *settings, const struct api_ports *ports,
                       struct hub *hub) {
    struct api *api = alloc_zeroed(1, sizeof *api);
    api->settings = *settings;
    api->ports = *ports;
    api->hub = hub;
    api->rates = rate_table_create();
    api->known_events = rate_table_create();
    api->verdicts = verdicts_create();
    api->replays.places = settings->replays_at_once;
    api->exports.places = 1; /* Each keeps one of the database's two readers busy. */
    uint8_t seed[RNG_SEED_SIZE];
    randombytes_buf(seed, sizeof seed);
    rng_seed(&api->rng, seed);
    return api;
}

void api_destroy(struct api *api) {
    if (!api)
        return;
    map_free(&api->calls, call_destroy);
    holdings_free(&api->open_calls);
    holdings_free(&api->open_guesses);
    fair_queue_free(&api->waiting_guesses);
    fair_queue_free(&api->replays.waiting);
    fair_queue_free(&api->exports.waiting);
    rate_table_destroy(api->rates);
    rate_table_destroy(api->known_events);
    verdicts_destroy(api->verdicts);
    game_list_free(&api->game_list);
    free(api);
}

struct text_part {
    const char *text;
    size_t length;
};

/* A slash at the end of the path is ignored. */
static bool path_matches(const char *pattern, const char *path, struct text_part *subject) {
    *subject = (struct text_part){"", 0};
    for (; *pattern; pattern++) {
        if (*pattern == '*') {
            *subject = (struct text_part){path, strcspn(path, "/")};
            if (subject->length == 0)
                return false;
            path += subject->length;
        } else if (*path++ != *pattern) {
            return false;
        }
    }
    return !*path || strcmp(path, "/") == 0;
}

/* No path has two methods. */
static const struct route *find_route(const char *path, struct text_part *subject) {
    if (strncmp(path, PREFIX, sizeof PREFIX - 1) != 0)
        return NULL;
    for (size_t i = 0; route_tables[i]; i++)
        for (const struct route *route = route_tables[i]; route->method; route++)
            if (path_matches(route->path, path + sizeof PREFIX - 1, subject))
                return route;
    return NULL;
}

/* NULL for invalid UTF-8. */
static json_t *trimmed(struct text_part part) {
    while (part.length && isspace((unsigned char)part.text[part.length - 1]))
        part.length--;
    for (; part.length && isspace((unsigned char)*part.text); part.length--)
        part.text++;
    return json_stringn(part.text, part.length);
}

static bool read_parameters(struct call *call, const struct http_request *request,
                            struct refusal *why) {
    call->input = json_object();
    for (int i = 0; i < request->argument_count; i++) {
        const struct http_argument *argument = &request->arguments[i];
        json_t *value = trimmed((struct text_part){argument->value, strlen(argument->value)});
        if (!value)
            return refuse(why, "bad_field", argument->name, "\"%.40s\" must be UTF-8",
                          argument->name);
        const json_t *earlier = json_object_get(call->input, argument->name);
        bool conflicts = earlier && !json_equal(earlier, value);
        if (json_string_length(value))
            json_object_set(call->input, argument->name, value);
        json_decref(value);
        if (conflicts)
            return refuse(why, "bad_field", argument->name, "\"%.40s\" is given twice",
                          argument->name);
    }
    return true;
}

static bool read_input(struct call *call, const struct http_request *request,
                       struct text_part subject, struct refusal *why) {
    json_t *subject_text = trimmed(subject);
    if (!subject_text)
        return refuse(why, "not_found", NULL, "the path is not UTF-8");
    call->subject = alloc_text(json_string_value(subject_text));
    json_decref(subject_text);
    if (strcmp(request->method, "GET") == 0)
        return read_parameters(call, request, why);
    if (!gate_check_origin(request, why))
        return false;
    call->input = request->body_length
                      ? json_read_document(request->body, request->body_length, why)
                      : json_object();
    return call->input != NULL;
}

static void answer_other_method(struct call *call, const char *method) {
    bool is_get = strcmp(call->route->method, "GET") == 0;
    buffer_printf(&call->headers, "Allow: %s\r\n", is_get ? "GET, HEAD" : "POST");
    if (call->route->access == ACCESS_ANY_ORIGIN && strcmp(method, "OPTIONS") == 0) {
        /* "*" stands for every header but that one. */
        buffer_append_text(&call->headers, "Access-Control-Allow-Methods: GET\r\n");
        buffer_printf(&call->headers, "Access-Control-Allow-Headers: *%s\r\n",
                      call->api->settings.members_only ? ", Authorization" : "");
        call_answer(call, 204, NULL);
    } else {
        call_fail(call, "bad_method", NULL,
                  is_get ? "this route takes GET" : "this route takes POST");
    }
}

static void begin(struct call *call, const struct http_request *request, struct text_part subject) {
    struct api *api = call->api;
    struct refusal why;
    if (call->route->access == ACCESS_ANY_ORIGIN)
        buffer_append_text(&call->headers, "Access-Control-Allow-Origin: *\r\n"
                                           "Access-Control-Expose-Headers: X-Next-Cursor\r\n");
    if (!call_spend(call, "requests", call->address, REQUESTS_AN_ADDRESS))
        return;
    if (strcmp(request->method, call->route->method) != 0)
        answer_other_method(call, request->method);
    else if (!holdings_leave_room(holdings_of(&api->open_calls, call->payer.address) - 1,
                                  MAX_OPEN_CALLS + 1 - api->open_calls.total))
        call_fail(call, "busy", NULL, "the server is busy; try again in a moment");
    else if (!read_input(call, request, subject, &why))
        call_refuse(call, &why);
    else
        gate_enter(call, request);
}

void api_handle(struct api *api, const struct http_request *request) {
    struct call *call = call_create(api, request);
    struct text_part subject;
    call->route = find_route(request->path, &subject);
    if (call->route)
        begin(call, request, subject);
    else
        call_fail(call, "not_found", NULL, "no such route; api/openapi.json lists them");
}

void api_handle_game_file(struct api *api, const struct http_request *request, const char *path) {
    struct call *call = call_create(api, request);
    call->route = &game_file_route;
    json_object_set_new(call->notes, "if_none_match", json_string(request->if_none_match));
    begin(call, request, (struct text_part){path, strlen(path)});
}

static void serve_guarded(struct call *call) {
    call->guarded.serve(call->guarded.self, call->id);
    call_finish(call);
}

void api_guard(struct api *api, const struct http_request *request, struct guarded guarded) {
    static const struct route route = {"GET", "", ACCESS_PUBLIC, serve_guarded};
    if (!api->settings.members_only || gate_is_open(request->path)) {
        guarded.serve(guarded.self, request->id);
        return;
    }
    struct call *call = call_create(api, request);
    call->route = &route;
    call->guarded = guarded;
    begin(call, request, (struct text_part){"", 0});
}
