/* From a request to its route: the path, the method, the origin, the input and the caller. */
#include "api/call.h"
#include "api/cookies.h"
#include "api/losses.h"
#include "base/alloc.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>

enum { MAX_OPEN_CALLS = 4096 };
static const char PREFIX[] = "/api/";
static const char FOREIGN_WRITE[] = "a page on another origin may not do this";
static const struct rate_rule REQUESTS_AN_ADDRESS = {.burst = 3000, .interval_ms = 10};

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
                                            NULL};

struct api *api_create(const struct api_settings *settings, const struct api_ports *ports,
                       struct hub *hub) {
    struct api *api = alloc_zeroed(1, sizeof *api);
    api->settings = *settings;
    api->ports = *ports;
    api->hub = hub;
    api->rates = rate_table_create();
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
    verdicts_destroy(api->verdicts);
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

static bool looks_like_token(const char *text) {
    return strlen(text) == TOKEN_SIZE - 1;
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
    /* A page cannot send a bearer token to another origin, but a proxy may add one of its own. */
    call->foreign_write = request->foreign_origin;
    if (call->foreign_write && !looks_like_token(request->bearer_token))
        return refuse(why, "foreign_origin", NULL, "%s", FOREIGN_WRITE);
    call->input = request->body_length
                      ? json_read_document(request->body, request->body_length, why)
                      : json_object();
    return call->input != NULL;
}

static void admit(struct call *call) {
    enum route_access access = call->route->access;
    if (access >= ACCESS_PLAYER && call->banned)
        call_fail(call, "banned", NULL, "this player is banned");
    else if (access >= ACCESS_PLAYER && !call->caller)
        call_fail(call, "bad_token", NULL, "log in first, or send \"Authorization: Bearer TOKEN\"");
    else if (call->foreign_write && !call->caller && !call->banned)
        call_fail(call, "foreign_origin", NULL, FOREIGN_WRITE);
    else if (access == ACCESS_ACCOUNT && call->player.guest)
        call_fail(call, "account_needed", NULL, "a guest must sign up first");
    else if (access == ACCESS_ADMIN && strcmp(json_text_at(call->caller, "role"), "admin") != 0)
        call_fail(call, "not_admin", NULL, "only an admin may do this");
    else
        call->route->handle(call);
}

static void touch_token(const struct call *call) {
    const struct store_port *store = &call->api->ports.store;
    if (store->failing(store->self))
        return;
    json_t *arguments =
        json_pack("{ss sI}", "token_hash", call->token_hash, "at", (json_int_t)call_unix_ms(call));
    payer_write(call->payer, arguments);
    store->write(store->self, "touch_token", arguments, (struct store_reply){0});
}

static call_step on_token_found;

static void look_up(struct call *call, const char *token) {
    text_copy(call->token, sizeof call->token, token);
    token_hash(token, call->token_hash);
    call->takes_refusal = true;
    call_query(call, "find_token", json_pack("{ss}", "token_hash", call->token_hash),
               on_token_found);
}

static void try_next_cookie(struct call *call) {
    bool wanted = call->route->access >= ACCESS_OPTIONAL && !call->foreign_write;
    while (wanted && call->cookies_tried < COOKIE_COUNT) {
        const char *token = call->cookies.list[call->cookies_tried++].token;
        if (looks_like_token(token) && strcmp(token, call->token) != 0) {
            look_up(call, token);
            return;
        }
    }
    admit(call);
}

static void on_token_found(struct call *call, const json_t *answer) {
    const json_t *error = json_object_get(answer, "error");
    const char *code = json_text_at(error, "code");
    call->banned = strcmp(code, "banned") == 0;
    if (strcmp(code, "bad_token") == 0) {
        try_next_cookie(call);
        return;
    }
    if (!error) {
        call->caller = json_deep_copy(answer);
        call->player = player_from_json(json_object_get(answer, "player"));
        if (json_bool_at(answer, "stale"))
            touch_token(call);
    } else if (!call->banned) {
        /* The request fails rather than going on anonymously: a guest who signed up that way would
         * lose every result. */
        call_fail(call, code, NULL, json_text_at(error, "message"));
        return;
    }
    if (strcmp(call->route->method, "GET") == 0)
        cookies_claim(call);
    admit(call);
}

/* A bearer token that is not ours, such as a sign-on proxy's, gives way to the cookies. */
static void identify(struct call *call, const struct http_request *request) {
    bool wanted = call->route->access >= ACCESS_OPTIONAL || call->foreign_write;
    if (wanted && looks_like_token(request->bearer_token))
        look_up(call, request->bearer_token);
    else
        try_next_cookie(call);
}

static void answer_other_method(struct call *call, const char *method) {
    bool is_get = strcmp(call->route->method, "GET") == 0;
    buffer_printf(&call->headers, "Allow: %s\r\n", is_get ? "GET, HEAD" : "POST");
    if (call->route->access == ACCESS_ANY_ORIGIN && strcmp(method, "OPTIONS") == 0) {
        buffer_append_text(&call->headers, "Access-Control-Allow-Methods: GET\r\n"
                                           "Access-Control-Allow-Headers: *\r\n");
        call_answer(call, 204, NULL);
    } else {
        call_fail(call, "bad_method", NULL,
                  is_get ? "this route takes GET" : "this route takes POST");
    }
}

void api_handle(struct api *api, const struct http_request *request) {
    struct call *call = call_create(api, request);
    struct text_part subject;
    struct refusal why;
    call->route = find_route(request->path, &subject);
    if (!call->route) {
        call_fail(call, "not_found", NULL, "no such route; api/openapi.json lists them");
        return;
    }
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
        identify(call, request);
}
