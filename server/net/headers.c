#include "net/headers.h"

#include "base/player.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { MAX_LENGTH_DIGITS = 18 };

#define COOKIE_NAME "nolpan_token"

static const char list_separators[] = ", \t";

struct substring {
    const char *text;
    size_t length;
};

static bool is_space(char character) {
    return character == ' ' || character == '\t';
}

static struct substring trimmed(struct substring part) {
    while (part.length && is_space(part.text[0]))
        part = (struct substring){part.text + 1, part.length - 1};
    while (part.length && is_space(part.text[part.length - 1]))
        part.length--;
    return part;
}

static struct substring substring_of(const char *text) {
    return trimmed((struct substring){text, strlen(text)});
}

/* Takes from `rest` what comes before the first of `separators`, and that separator. */
static struct substring take_until(struct substring *rest, const char *separators) {
    struct substring head = {rest->text, 0};
    while (head.length < rest->length && !strchr(separators, head.text[head.length]))
        head.length++;
    size_t used = head.length + (head.length < rest->length);
    *rest = (struct substring){rest->text + used, rest->length - used};
    return trimmed(head);
}

static bool same_letters(struct substring a, struct substring b) {
    return a.length == b.length && strncasecmp(a.text, b.text, a.length) == 0;
}

static bool drop_prefix(struct substring *part, const char *prefix) {
    size_t length = strlen(prefix);
    if (part->length < length || strncasecmp(part->text, prefix, length) != 0)
        return false;
    *part = (struct substring){part->text + length, part->length - length};
    return true;
}

static void drop_suffix(struct substring *part, const char *suffix) {
    size_t length = strlen(suffix);
    if (part->length >= length && memcmp(part->text + part->length - length, suffix, length) == 0)
        part->length -= length;
}

static void copy_whole(struct substring part, char *out, size_t size) {
    size_t length = part.length < size ? part.length : 0;
    memcpy(out, part.text, length);
    out[length] = '\0';
}

static bool is_port(struct substring part) {
    return part.length >= 1 && part.length <= 5 && strspn(part.text, "0123456789") >= part.length;
}

static bool is_hexadecimal(struct substring part) {
    return strspn(part.text, "0123456789abcdef") >= part.length;
}

static bool is_login_cookie(struct substring name) {
    size_t stem = strlen(COOKIE_NAME);
    if (name.length < stem || memcmp(name.text, COOKIE_NAME, stem) != 0)
        return false;
    return name.length == stem ||
           (name.text[stem] == '_' &&
            is_port((struct substring){name.text + stem + 1, name.length - stem - 1}));
}

/* The entry of that name, or a free one that is given it. NULL when all are taken. */
static struct http_cookie *cookie_named(struct http_cookies *cookies, struct substring name) {
    for (struct http_cookie *cookie = cookies->list; cookie < cookies->list + COOKIE_COUNT;
         cookie++) {
        if (!cookie->name[0])
            copy_whole(name, cookie->name, sizeof cookie->name);
        if (same_letters(substring_of(cookie->name), name))
            return cookie;
    }
    return NULL;
}

void header_cookies(const char *header, const char *host, bool secure, struct http_cookies *found) {
    *found = (struct http_cookies){.list[COOKIE_SHARED].name = COOKIE_NAME};
    const char *colon = strrchr(host, ':');
    struct substring port = substring_of(colon ? colon + 1 : "");
    if (!is_port(port))
        port = substring_of(secure ? "443" : "80");
    snprintf(found->list[COOKIE_OWN].name, sizeof found->list[COOKIE_OWN].name, COOKIE_NAME "_%.*s",
             (int)port.length, port.text);
    for (struct substring rest = substring_of(header); rest.length;) {
        struct substring value = take_until(&rest, ";");
        struct substring name = take_until(&value, "=");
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
    struct substring rest = substring_of(authorization);
    token[0] = '\0';
    if (same_letters(take_until(&rest, " \t"), substring_of("bearer")))
        copy_whole(trimmed(rest), token, size);
}

static struct substring find_item(const char *list, const char *word) {
    for (struct substring rest = substring_of(list); rest.length;) {
        struct substring item = take_until(&rest, ",");
        if (same_letters(item, substring_of(word)))
            return item;
    }
    return substring_of("");
}

bool header_lists(const char *list, const char *word) {
    return find_item(list, word).length > 0;
}

void header_choose_protocol(const char *offers, const char *ours, char *chosen, size_t size) {
    struct substring name = find_item(offers, ours);
    for (struct substring rest = substring_of(offers); rest.length && !name.length;)
        name = take_until(&rest, ",");
    for (size_t i = 0; i < name.length; i++)
        if (!isgraph((unsigned char)name.text[i]))
            name.length = 0;
    copy_whole(name, chosen, size);
}

static bool has_zero_weight(struct substring parameters) {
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
    for (struct substring rest = substring_of(accept_encoding); rest.length;) {
        struct substring item = take_until(&rest, ",");
        struct substring coding = take_until(&item, ";");
        if (same_letters(coding, substring_of("gzip")))
            return !has_zero_weight(item);
        if (same_letters(coding, substring_of("*")))
            accepts_any = !has_zero_weight(item);
    }
    return accepts_any;
}

bool header_read_length(const char *content_length, int64_t *length) {
    struct substring digits = substring_of(content_length);
    if (digits.length == 0 || digits.length > MAX_LENGTH_DIGITS ||
        strspn(digits.text, "0123456789") != digits.length)
        return false;
    *length = strtoll(digits.text, NULL, 10);
    return true;
}

struct origin {
    bool secure;
    struct substring authority; /* Without the scheme's default port. */
};

static void drop_default_port(struct substring *authority, bool secure) {
    drop_suffix(authority, secure ? ":443" : ":80");
}

static bool read_origin(struct substring text, struct origin *origin) {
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
    for (struct substring rest = substring_of(list); rest.length;) {
        struct substring item = take_until(&rest, list_separators);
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
    if (!read_origin(substring_of(origin), &page))
        return false;
    struct substring own = substring_of(host);
    drop_default_port(&own, page.secure);
    if (same_letters(page.authority, own) && (page.secure || !secure))
        return true;
    for (struct substring rest = substring_of(allowed); rest.length;) {
        struct origin listed;
        if (read_origin(take_until(&rest, list_separators), &listed) &&
            listed.secure == page.secure && same_letters(listed.authority, page.authority))
            return true;
    }
    return false;
}

bool header_is_user(const char *value) {
    size_t length = strlen(value);
    for (size_t i = 0; i < length; i++)
        if (iscntrl((unsigned char)value[i]))
            return false;
    json_t *text = length < PROXY_USER_SIZE ? json_string(value) : NULL;
    bool is_text = text != NULL;
    json_decref(text);
    return is_text;
}
