#include "net/headers.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { MAX_LENGTH_DIGITS = 18 };

#define COOKIE_NAME "nolpan_token"

static const char list_separators[] = ", \t";

struct span {
    const char *text;
    size_t length;
};

static bool is_space(char character) {
    return character == ' ' || character == '\t';
}

static struct span trimmed(struct span span) {
    while (span.length && is_space(span.text[0]))
        span = (struct span){span.text + 1, span.length - 1};
    while (span.length && is_space(span.text[span.length - 1]))
        span.length--;
    return span;
}

static struct span span_of(const char *text) {
    return trimmed((struct span){text, strlen(text)});
}

/* Takes from `rest` what comes before the first of `separators`, and that separator. */
static struct span take_until(struct span *rest, const char *separators) {
    struct span head = {rest->text, 0};
    while (head.length < rest->length && !strchr(separators, head.text[head.length]))
        head.length++;
    size_t used = head.length + (head.length < rest->length);
    *rest = (struct span){rest->text + used, rest->length - used};
    return trimmed(head);
}

static bool same_letters(struct span a, struct span b) {
    return a.length == b.length && strncasecmp(a.text, b.text, a.length) == 0;
}

static bool drop_prefix(struct span *span, const char *prefix) {
    size_t length = strlen(prefix);
    if (span->length < length || strncasecmp(span->text, prefix, length) != 0)
        return false;
    *span = (struct span){span->text + length, span->length - length};
    return true;
}

static void drop_suffix(struct span *span, const char *suffix) {
    size_t length = strlen(suffix);
    if (span->length >= length && memcmp(span->text + span->length - length, suffix, length) == 0)
        span->length -= length;
}

static void copy_whole(struct span span, char *out, size_t size) {
    size_t length = span.length < size ? span.length : 0;
    memcpy(out, span.text, length);
    out[length] = '\0';
}

static bool is_port(struct span span) {
    return span.length >= 1 && span.length <= 5 && strspn(span.text, "0123456789") >= span.length;
}

static bool is_hexadecimal(struct span span) {
    return strspn(span.text, "0123456789abcdef") >= span.length;
}

static bool is_login_cookie(struct span name) {
    size_t stem = strlen(COOKIE_NAME);
    if (name.length < stem || memcmp(name.text, COOKIE_NAME, stem) != 0)
        return false;
    return name.length == stem ||
           (name.text[stem] == '_' &&
            is_port((struct span){name.text + stem + 1, name.length - stem - 1}));
}

/* The entry of that name, or a free one that is given it. NULL when all are taken. */
static struct http_cookie *cookie_named(struct http_cookies *cookies, struct span name) {
    for (struct http_cookie *cookie = cookies->list; cookie < cookies->list + COOKIE_COUNT;
         cookie++) {
        if (!cookie->name[0])
            copy_whole(name, cookie->name, sizeof cookie->name);
        if (same_letters(span_of(cookie->name), name))
            return cookie;
    }
    return NULL;
}

void header_cookies(const char *header, const char *host, bool secure, struct http_cookies *found) {
    *found = (struct http_cookies){.list[COOKIE_SHARED].name = COOKIE_NAME};
    const char *colon = strrchr(host, ':');
    struct span port = span_of(colon ? colon + 1 : "");
    if (!is_port(port))
        port = span_of(secure ? "443" : "80");
    snprintf(found->list[COOKIE_OWN].name, sizeof found->list[COOKIE_OWN].name, COOKIE_NAME "_%.*s",
             (int)port.length, port.text);
    for (struct span rest = span_of(header); rest.length;) {
        struct span value = take_until(&rest, ";");
        struct span name = take_until(&value, "=");
        struct http_cookie *cookie = is_login_cookie(name) ? cookie_named(found, name) : NULL;
        value = trimmed(value);
        if (drop_prefix(&value, "\""))
            drop_suffix(&value, "\"");
        /* Browsers put the cookie with the longest path first, and that one is ours. */
        if (cookie && !cookie->token[0] && is_hexadecimal(value))
            copy_whole(value, cookie->token, sizeof cookie->token);
    }
}

void header_bearer_token(const char *authorization, char *token, size_t size) {
    struct span rest = span_of(authorization);
    token[0] = '\0';
    if (same_letters(take_until(&rest, " \t"), span_of("bearer")))
        copy_whole(trimmed(rest), token, size);
}

static struct span find_item(const char *list, const char *word) {
    for (struct span rest = span_of(list); rest.length;) {
        struct span item = take_until(&rest, ",");
        if (same_letters(item, span_of(word)))
            return item;
    }
    return span_of("");
}

bool header_lists(const char *list, const char *word) {
    return find_item(list, word).length > 0;
}

void header_choose_protocol(const char *offers, const char *ours, char *chosen, size_t size) {
    struct span name = find_item(offers, ours);
    for (struct span rest = span_of(offers); rest.length && !name.length;)
        name = take_until(&rest, ",");
    for (size_t i = 0; i < name.length; i++)
        if (!isgraph((unsigned char)name.text[i]))
            name.length = 0;
    copy_whole(name, chosen, size);
}

static bool has_zero_weight(struct span parameters) {
    parameters = trimmed(parameters);
    if (!drop_prefix(&parameters, "q=0"))
        return false;
    for (size_t i = 0; i < parameters.length; i++)
        if (parameters.text[i] != '.' && parameters.text[i] != '0')
            return false;
    return true;
}

bool header_accepts_gzip(const char *accept_encoding) {
    bool accepts_any = false;
    for (struct span rest = span_of(accept_encoding); rest.length;) {
        struct span item = take_until(&rest, ",");
        struct span coding = take_until(&item, ";");
        if (same_letters(coding, span_of("gzip")))
            return !has_zero_weight(item);
        if (same_letters(coding, span_of("*")))
            accepts_any = !has_zero_weight(item);
    }
    return accepts_any;
}

bool header_read_length(const char *content_length, int64_t *length) {
    struct span digits = span_of(content_length);
    if (digits.length == 0 || digits.length > MAX_LENGTH_DIGITS ||
        strspn(digits.text, "0123456789") != digits.length)
        return false;
    *length = strtoll(digits.text, NULL, 10);
    return true;
}

struct origin {
    bool secure;
    struct span authority; /* Without the scheme's default port. */
};

static void drop_default_port(struct span *authority, bool secure) {
    drop_suffix(authority, secure ? ":443" : ":80");
}

static bool read_origin(struct span text, struct origin *origin) {
    origin->secure = drop_prefix(&text, "https://");
    if (!origin->secure && !drop_prefix(&text, "http://"))
        return false;
    for (size_t i = 0; i < text.length; i++)
        if (is_space(text.text[i]))
            return false;
    origin->authority = take_until(&text, "/");
    drop_default_port(&origin->authority, origin->secure);
    return origin->authority.length > 0 && text.length == 0;
}

bool origins_check(const char *list, struct refusal *why) {
    for (struct span rest = span_of(list); rest.length;) {
        struct span item = take_until(&rest, list_separators);
        struct origin origin;
        if (item.length && (!read_origin(item, &origin) || memchr(item.text, '*', item.length)))
            return refuse(why, "bad_setting", NULL,
                          "must list origins such as https://example.com, with no path or "
                          "wildcard, not \"%.*s\"",
                          (int)item.length, item.text);
    }
    return true;
}

bool origin_is_admitted(const char *origin, const char *host, bool secure, const char *allowed) {
    struct origin page;
    if (!read_origin(span_of(origin), &page))
        return false;
    struct span own = span_of(host);
    drop_default_port(&own, page.secure);
    if (same_letters(page.authority, own) && (page.secure || !secure))
        return true;
    for (struct span rest = span_of(allowed); rest.length;) {
        struct origin listed;
        if (read_origin(take_until(&rest, list_separators), &listed) &&
            listed.secure == page.secure && same_letters(listed.authority, page.authority))
            return true;
    }
    return false;
}
