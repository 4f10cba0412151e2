#include "api/cookies.h"

#include <assert.h>

/* As long as browsers allow: it is the server that expires an idle token. */
enum { MAX_AGE_S = 400 * 86400 };
static_assert(sizeof(struct http_cookie){0}.token == TOKEN_SIZE, "a cookie holds one token");

static void write_cookie(struct call *call, int index, const char *token) {
    buffer_printf(&call->headers,
                  "Set-Cookie: %s=%s; Path=%s; Max-Age=%d; HttpOnly; SameSite=Lax%s\r\n",
                  call->cookies.list[index].name, token, call->api->settings.base_path,
                  token[0] ? MAX_AGE_S : 0, call->secure ? "; Secure" : "");
}

static bool holds(const struct call *call, int index, const char *token) {
    return strcmp(call->cookies.list[index].token, token) == 0;
}

/* The cookie that named the caller, or else this port's. */
static const char *token_in_use(const struct call *call) {
    bool by_cookie = call->cookies_tried > 0 && (call->caller || call->banned);
    return call->cookies.list[by_cookie ? call->cookies_tried - 1 : COOKIE_OWN].token;
}

void cookies_set(struct call *call, const char *token) {
    if (!call->has_origin || holds(call, COOKIE_SHARED, "") ||
        holds(call, COOKIE_SHARED, token_in_use(call)))
        write_cookie(call, COOKIE_SHARED, token);
    write_cookie(call, COOKIE_OWN, token);
}

void cookies_claim(struct call *call) {
    const char *token = token_in_use(call);
    if (holds(call, COOKIE_OWN, token))
        return;
    if (holds(call, COOKIE_SHARED, token))
        write_cookie(call, COOKIE_SHARED, token);
    write_cookie(call, COOKIE_OWN, token);
    /* No copy stays to outlive a later log-out, and two servers may have swapped ports. */
    const char *displaced = call->cookies.list[COOKIE_OWN].token;
    for (int i = COOKIE_FIRST_OTHER; i < COOKIE_COUNT; i++)
        if (holds(call, i, token))
            write_cookie(call, i, displaced);
}
