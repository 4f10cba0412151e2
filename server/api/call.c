#include "api/call.h"

#include "base/alloc.h"
#include "base/json_write.h"

#include <inttypes.h>
#include <stdlib.h>

/* Any other code is the caller's mistake: 400. */
static const struct {
    int status;
    const char *codes[16];
} statuses[] = {
    {401, {"bad_token", "bad_login", "bad_recovery_code", "members_only"}},
    {403,
     {"wrong_password", "banned", "guests_closed", "registration_closed", "account_needed",
      "not_guest", "not_admin", "foreign_origin", "sealed", "bad_invite", "not_organiser", "kicked",
      "not_program"}},
    {404,
     {"not_found", "no_such_board", "no_such_player", "not_ranked", "no_such_match", "no_such_room",
      "no_review", "no_such_invite", "no_such_event"}},
    {405, {"bad_method"}},
    {409,
     {"name_taken", "email_taken", "not_held", "not_counted", "own_account", "last_admin",
      "too_many_invites", "match_in_play", "round_in_play", "event_over", "event_full",
      "no_players", "too_many_events", "too_many_rounds"}},
    {429, {"rate_limited"}},
    {500, {"internal", "damaged_replay"}},
    {503, {"busy", "storage_failing"}},
};

static int status_of(const char *code) {
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        for (const char *const *known = statuses[i].codes; *known; known++)
            if (strcmp(*known, code) == 0)
                return statuses[i].status;
    return 400;
}

/* By token, unchecked: a made-up one takes turns only from others at the same address. */
static struct payer payer_of(const struct http_request *request) {
    const char *token = request->bearer_token[0] ? request->bearer_token : request->proxy_user;
    for (int i = 0; i < COOKIE_COUNT && !*token; i++)
        token = request->cookies.list[i].token;
    return (struct payer){payer_key(request->address), payer_key(token)};
}

struct call *call_create(struct api *api, const struct http_request *request) {
    struct call *call = alloc_zeroed(1, sizeof *call);
    call->api = api;
    call->id = request->id;
    call->secure = request->secure;
    call->is_local = request->is_local;
    call->accepts_gzip = request->accepts_gzip;
    call->has_origin = request->has_origin;
    call->foreign_origin = request->foreign_origin;
    call->cookies = request->cookies;
    text_copy(call->proxy_user, sizeof call->proxy_user, request->proxy_user);
    call->notes = json_object();
    call->writing_since_ms = -1;
    text_copy(call->address, sizeof call->address, request->address);
    text_copy(call->host, sizeof call->host, request->host);
    call->payer = payer_of(request);
    holdings_change(&api->open_calls, call->payer.address, 1);
    map_add(&api->calls, &call->id, sizeof call->id, call);
    return call;
}

void call_destroy(void *value) {
    struct call *call = value;
    json_decref(call->input);
    json_decref(call->caller);
    json_decref(call->notes);
    buffer_free(&call->headers);
    free(call->subject);
    free(call);
}

struct call *call_find(const struct api *api, request_id id) {
    return map_get(&api->calls, &id, sizeof id);
}

static int64_t steady_ms(const struct call *call) {
    return call->api->ports.clock.steady_ms(call->api->ports.clock.self);
}

int64_t call_unix_ms(const struct call *call) {
    return call->api->ports.clock.unix_ms(call->api->ports.clock.self);
}

static void respond(struct call *call, struct http_response response) {
    if (call->answered)
        return;
    call->answered = true;
    buffer_append_text(&call->headers, "Cache-Control: no-store\r\n");
    if (response.status == 401)
        buffer_append_text(&call->headers, "WWW-Authenticate: Bearer\r\n");
    response.headers = buffer_text(&call->headers);
    call->api->ports.http.respond(call->api->ports.http.self, call->id, &response);
}

static void respond_with_refusal(struct call *call, const struct refusal *why) {
    struct buffer out = {0};
    json_write_object(&out, NULL);
    json_write_object(&out, "error");
    refusal_write(why, &out);
    json_end_object(&out);
    json_end_object(&out);
    respond(call, (struct http_response){.status = status_of(why->code),
                                         .content_type = JSON_CONTENT_TYPE,
                                         .body = out.data,
                                         .body_length = out.length});
    buffer_free(&out);
}

void call_finish(struct call *call) {
    map_remove(&call->api->calls, &call->id, sizeof call->id);
    holdings_change(&call->api->open_calls, call->payer.address, -1);
    if (call->afterwards)
        call->afterwards(call);
    call_destroy(call);
}

void call_answer_bytes(struct call *call, int status, const char *content_type, const char *body,
                       size_t length) {
    respond(call, (struct http_response){.status = status,
                                         .content_type = content_type,
                                         .body = body,
                                         .body_length = length});
    call_finish(call);
}

/* Only a call that writes is ever answered early, so this one is unanswered and `keeper` is always
 * handed on. */
void call_answer_in_place(struct call *call, const char *content_type, const char *body,
                          size_t length, void *keeper, void (*release)(void *keeper)) {
    respond(call, (struct http_response){.status = 200,
                                         .content_type = content_type,
                                         .body = body,
                                         .body_length = length,
                                         .release = release,
                                         .keeper = keeper});
    call_finish(call);
}

static void answer_json(struct call *call, int status, const json_t *body) {
    struct buffer out = {0};
    if (body)
        json_write_value(&out, NULL, body);
    call_answer_bytes(call, status, body ? JSON_CONTENT_TYPE : NULL, out.data, out.length);
    buffer_free(&out);
}

void call_answer(struct call *call, int status, json_t *body) {
    answer_json(call, status, body);
    json_decref(body);
}

static void release_json(void *value) {
    json_decref(value);
}

void call_pass_on_as(struct call *call, const char *content_type, const json_t *answer) {
    json_t *text = json_incref(json_object_get(answer, "text"));
    call_answer_in_place(call, content_type, json_string_value(text), json_string_length(text),
                         text, release_json);
}

void call_pass_on(struct call *call, const json_t *answer) {
    call_pass_on_as(call, JSON_CONTENT_TYPE, answer);
}

void call_confirm(struct call *call, const json_t *answer) {
    (void)answer;
    answer_json(call, 204, NULL);
}

void call_refuse(struct call *call, const struct refusal *why) {
    respond_with_refusal(call, why);
    call_finish(call);
}

void call_fail(struct call *call, const char *code, const char *field, const char *message) {
    struct refusal why;
    refusal_set(&why, code, field, "%s", message);
    call_refuse(call, &why);
}

void call_give_up_waiting(struct call *call) {
    struct refusal why;
    refusal_set(&why, "storage_failing", NULL,
                "the server cannot write to its disk; this may still take effect once it can");
    respond_with_refusal(call, &why);
}

static void on_store_answer(void *owner, uint64_t id, const json_t *answer) {
    struct call *call = call_find(owner, id);
    const json_t *error = json_object_get(answer, "error");
    call->writing_since_ms = -1;
    if (error && !call->takes_refusal) {
        call_fail(call, json_text_at(error, "code"), json_text_at(error, "field"),
                  json_text_at(error, "message"));
        return;
    }
    call->takes_refusal = false;
    call->next(call, answer);
}

/* A copy, since the store's threads must share no value with the loop. */
static json_t *prepare(struct call *call, json_t *arguments, call_step *next) {
    json_t *own = arguments ? json_deep_copy(arguments) : json_object();
    json_decref(arguments);
    json_object_set_new(own, "at", json_integer(call_unix_ms(call)));
    payer_write(call->payer, own);
    call->next = next;
    return own;
}

void call_query(struct call *call, const char *operation, json_t *arguments, call_step *next) {
    const struct store_port *store = &call->api->ports.store;
    struct store_reply reply = {on_store_answer, call->api, call->id};
    if (!store->query(store->self, operation, prepare(call, arguments, next), reply))
        call_fail(call, "busy", NULL, "the server is busy; try again in a moment");
}

void call_answer_query(struct call *call, const char *operation, json_t *arguments) {
    arguments = arguments ? arguments : json_object();
    json_object_set_new(arguments, "as_text", json_true());
    call_query(call, operation, arguments, call_pass_on);
}

void call_write(struct call *call, const char *operation, json_t *arguments, call_step *next) {
    const struct store_port *store = &call->api->ports.store;
    if (store->failing(store->self)) {
        json_decref(arguments);
        call_fail(call, "storage_failing", NULL, "the server cannot write to its disk just now");
        return;
    }
    call->writing_since_ms = steady_ms(call);
    store->write(store->self, operation, prepare(call, arguments, next),
                 (struct store_reply){on_store_answer, call->api, call->id});
}

static struct rate_bucket *find_bucket(struct call *call, const char *kind, const char *key) {
    struct buffer name = {0};
    buffer_printf(&name, "%s %s", kind, key);
    struct rate_bucket *bucket = rate_table_bucket(call->api->rates, buffer_text(&name));
    buffer_free(&name);
    return bucket;
}

bool call_spend(struct call *call, const char *kind, const char *key, struct rate_rule rule) {
    if (!call->api->settings.rate_limits)
        return true;
    struct rate_bucket *bucket = find_bucket(call, kind, key);
    int64_t now_ms = steady_ms(call);
    if (rate_take(bucket, rule, 1, now_ms))
        return true;
    int64_t wait_s = (rate_wait_ms(bucket, rule, 1, now_ms) + 999) / 1000;
    struct refusal why;
    refuse_past(&why, wait_s, "rate_limited", NULL, "too many %s; try again in %" PRId64 " s", kind,
                wait_s);
    buffer_printf(&call->headers, "Retry-After: %" PRId64 "\r\n", wait_s);
    call_refuse(call, &why);
    return false;
}

bool call_can_spend(struct call *call, const char *kind, const char *key, struct rate_rule rule) {
    return !call->api->settings.rate_limits ||
           rate_wait_ms(find_bucket(call, kind, key), rule, 1, steady_ms(call)) == 0;
}

void call_refund(struct call *call, const char *kind, const char *key, struct rate_rule rule) {
    if (call->api->settings.rate_limits)
        rate_refund(find_bucket(call, kind, key), rule);
}

void call_write_home_address(const struct call *call, struct buffer *out) {
    const struct api_settings *settings = &call->api->settings;
    if (settings->public_url[0])
        buffer_printf(out, "%s", settings->public_url);
    else
        buffer_printf(out, "%s://%s%s", call->secure ? "https" : "http", call->host,
                      settings->base_path);
    text_make_printable(out->data);
}

const char *call_parameter(const struct call *call, const char *name) {
    return json_string_value(json_object_get(call->input, name));
}

bool call_read_number(const struct call *call, const char *name, int min, int max, int *out,
                      struct refusal *why) {
    const char *text = call_parameter(call, name);
    if (!text)
        return true;
    char *end = NULL;
    long long given = strtoll(text, &end, 10);
    json_t *value = *end ? json_null() : json_integer(given);
    int64_t number = 0;
    bool valid = json_check_int(value, name, min, max, &number, why);
    json_decref(value);
    if (valid)
        *out = (int)number;
    return valid;
}
