#include "api/gate.h"

#include "api/cookies.h"
#include "base/alloc.h"

/* All that a stranger reaches under `members-only`, besides the page's own files. */
static const char *const open_paths[] = {"config",  "login",  "signup",   "check-invite",
                                         "recover", "logout", "/healthz", "/ws"};

static const char FOREIGN_WRITE[] = "a page on another origin may not do this";

bool gate_is_open(const char *path) {
    for (size_t i = 0; i < COUNT_OF(open_paths); i++)
        if (strcmp(open_paths[i], path) == 0)
            return true;
    return false;
}

static bool needs_member(const struct call *call) {
    return call->api->settings.members_only && !gate_is_open(call->route->path);
}

bool gate_keeps_out(const struct call *call) {
    return call->api->settings.members_only && (!call->caller || call->player.guest);
}

static bool looks_like_token(const char *text) {
    return strlen(text) == TOKEN_SIZE - 1;
}

/* A page cannot send a bearer token to another origin, but a proxy may add one of its own. */
bool gate_check_origin(const struct http_request *request, struct refusal *why) {
    return !request->foreign_origin || strcmp(request->method, "GET") == 0 ||
           looks_like_token(request->bearer_token) ||
           refuse(why, "foreign_origin", NULL, "%s", FOREIGN_WRITE);
}

static bool is_foreign_write(const struct call *call) {
    return call->foreign_origin && strcmp(call->route->method, "GET") != 0;
}

static void admit(struct call *call) {
    enum route_access access = call->route->access;
    if (needs_member(call) && gate_keeps_out(call))
        call_fail(call, "members_only", NULL,
                  call->banned ? "this server is for its members, and this player is banned"
                               : "this server is for its members: log in first, or send an "
                                 "account's token as \"Authorization: Bearer TOKEN\"");
    else if (access >= ACCESS_PLAYER && call->banned)
        call_fail(call, "banned", NULL, "this player is banned");
    else if (access >= ACCESS_PLAYER && !call->caller)
        call_fail(call, "bad_token", NULL, "log in first, or send \"Authorization: Bearer TOKEN\"");
    else if (is_foreign_write(call) && !call->caller && !call->banned)
        call_fail(call, "foreign_origin", NULL, FOREIGN_WRITE);
    else if (access == ACCESS_ACCOUNT && call->player.guest)
        call_fail(call, "account_needed", NULL, "a guest must sign up first");
    else if (access == ACCESS_ADMIN && strcmp(json_text_at(call->caller, "role"), "admin") != 0)
        call_fail(call, "not_admin", NULL, "only an admin may do this");
    else
        call->route->handle(call);
}

/* Has the caller count as seen, by that write; nobody waits for it. */
static void touch(const struct call *call, const char *operation, const char *key,
                  const char *value) {
    const struct store_port *store = &call->api->ports.store;
    if (!json_bool_at(call->caller, "stale") || store->failing(store->self))
        return;
    json_t *arguments = json_pack("{ss sI}", key, value, "at", (json_int_t)call_unix_ms(call));
    payer_write(call->payer, arguments);
    store->write(store->self, operation, arguments, (struct store_reply){0});
}

static const char *error_code(const json_t *answer) {
    return json_text_at(json_object_get(answer, "error"), "code");
}

/* False if the store could not tell. The request then fails rather than going on anonymously: a
 * guest who signed up that way would lose every result. */
static bool take_caller(struct call *call, const json_t *answer) {
    const json_t *error = json_object_get(answer, "error");
    call->banned = strcmp(error_code(answer), "banned") == 0;
    if (error && !call->banned) {
        call_fail(call, error_code(answer), NULL, json_text_at(error, "message"));
        return false;
    }
    if (!error) {
        call->caller = json_deep_copy(answer);
        call->player = player_from_json(json_object_get(answer, "player"));
    }
    return true;
}

static void on_proxy_user_found(struct call *call, const json_t *answer);

static void look_up_proxy_user(struct call *call, const json_t *nothing) {
    (void)nothing;
    call->takes_refusal = true;
    call_query(call, "find_sign_on", json_pack("{ss}", "user", call->proxy_user),
               on_proxy_user_found);
}

static void on_proxy_user_found(struct call *call, const json_t *answer) {
    if (strcmp(error_code(answer), "no_such_player") == 0) {
        char id[ID_SIZE];
        id_generate(&call->api->rng, id);
        call_write(call, "sign_on",
                   json_pack("{ss ss}", "user", call->proxy_user, "new_player", id),
                   look_up_proxy_user);
    } else if (take_caller(call, answer)) {
        call->signed_on = true;
        call->token[0] = call->token_hash[0] = '\0';
        touch(call, "sign_on", "user", call->proxy_user);
        admit(call);
    }
}

static call_step on_token_found;

static void look_up_token(struct call *call, const char *token) {
    text_copy(call->token, sizeof call->token, token);
    token_hash(token, call->token_hash);
    call->takes_refusal = true;
    call_query(call, "find_token", json_pack("{ss}", "token_hash", call->token_hash),
               on_token_found);
}

static void try_next_cookie(struct call *call) {
    while (call->cookies_tried < COOKIE_COUNT) {
        const char *token = call->cookies.list[call->cookies_tried++].token;
        if (looks_like_token(token) && strcmp(token, call->token) != 0) {
            look_up_token(call, token);
            return;
        }
    }
    admit(call);
}

static bool wants_caller(const struct call *call) {
    return call->route->access >= ACCESS_OPTIONAL || needs_member(call);
}

/* What a browser brings by itself counts for no foreign page that could write with it, or read the
 * answer. A proxy's word shuts out the cookies, which may be those of whoever sat there before. */
static void try_browser_credentials(struct call *call) {
    bool is_foreign = is_foreign_write(call) ||
                      (call->foreign_origin && call->route->access == ACCESS_ANY_ORIGIN);
    if (is_foreign || !wants_caller(call))
        admit(call);
    else if (call->proxy_user[0])
        look_up_proxy_user(call, NULL);
    else
        try_next_cookie(call);
}

static void on_token_found(struct call *call, const json_t *answer) {
    if (strcmp(error_code(answer), "bad_token") == 0) {
        try_browser_credentials(call);
    } else if (take_caller(call, answer)) {
        touch(call, "touch_token", "token_hash", call->token_hash);
        if (strcmp(call->route->method, "GET") == 0)
            cookies_claim(call);
        admit(call);
    }
}

/* A bearer token that is not ours, such as a sign-on proxy's, gives way. */
void gate_enter(struct call *call, const struct http_request *request) {
    if ((wants_caller(call) || is_foreign_write(call)) && looks_like_token(request->bearer_token))
        look_up_token(call, request->bearer_token);
    else
        try_browser_credentials(call);
}
