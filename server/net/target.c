#include "net/target.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_MAX_BYTES = 1023 };

static const struct http_refusal not_a_path = {400, "bad_url",
                                               "A path must begin with /, and have no #"};
static const struct http_refusal stray_percent = {
    400, "bad_url", "A % in a URL needs two hexadecimal digits; write %25 for the sign itself"};
static const struct http_refusal control_character = {
    400, "bad_url", "A URL may not hold a line break or another control character"};
static const struct http_refusal long_path = {414, "too_long", "The path is too long"};

static bool is_escape(const char *text) {
    return text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
}

static int escaped_byte(const char *escape) {
    return (int)strtol((char[]){escape[1], escape[2], '\0'}, NULL, 16);
}

/* An escaped tab passes: one comes with a name that is pasted from a table, and is trimmed. */
static const struct http_refusal *check_characters(const char *target) {
    for (const char *at = target; *at; at++) {
        if (*at == '%' && !is_escape(at))
            return &stray_percent;
        int byte = *at == '%' ? escaped_byte(at) : (unsigned char)*at;
        if (iscntrl(byte) && !(*at == '%' && byte == '\t'))
            return &control_character;
    }
    return NULL;
}

static char *decode(char *text) {
    char *out = text;
    for (const char *at = text; *at;) {
        size_t width = *at == '%' ? 3 : 1;
        *out++ = (char)(*at == '%' ? escaped_byte(at) : *at == '+' ? ' ' : *at);
        at += width;
    }
    *out = '\0';
    return text;
}

/* After decoding, as proxies do before they match a path that they hide. */
static void resolve_segments(char *path) {
    char *out = path + 1; /* Just past a "/", until the last segment. */
    for (const char *at = out; *at;) {
        size_t length = strcspn(at, "/");
        size_t with_slash = length + (at[length] == '/');
        if (length > 2 || strspn(at, ".") < length) {
            memmove(out, at, with_slash);
            out += with_slash;
        } else if (length == 2 && out > path + 1) {
            for (out--; out[-1] != '/';)
                out--;
        }
        at += with_slash;
    }
    *out = '\0';
}

static void read_arguments(char *query, struct http_request *request) {
    request->argument_count = 0;
    while (query && request->argument_count < HTTP_MAX_ARGUMENTS) {
        char *value = strsep(&query, "&;");
        if (!value[0])
            continue;
        char *name = strsep(&value, "=");
        request->arguments[request->argument_count++] =
            (struct http_argument){.name = decode(name), .value = value ? decode(value) : ""};
    }
}

/* Only when plain words follow the name: with a ".." there, we and a proxy that splits the name
 * would arrive at different paths, and ours could be one that it hides. */
static void keep_name_whole(char *path) {
    static const char before_name[] = "/api/players/";
    char *name = strstr(path, before_name);
    if (!name)
        return;
    name += strlen(before_name);
    char *rest = name + strcspn(name, "/"), *out = name;
    if (rest[strspn(rest, "/abcdefghijklmnopqrstuvwxyz")])
        return;
    for (const char *at = name; at < rest;) {
        bool is_slash = *at == '%' && escaped_byte(at) == '/';
        *out++ = (char)(is_slash ? HTTP_NAMED_SLASH : *at == '+' ? HTTP_NAMED_PLUS : *at);
        at += is_slash ? 3 : 1;
    }
    memmove(out, rest, strlen(rest) + 1);
}

const struct http_refusal *target_read(char *target, struct http_request *request) {
    /* nginx ends a path at "#", so "/x#/../metrics" would get past its rule for "/metrics". */
    if (target[0] != '/' || target[strcspn(target, "?#")] == '#')
        return &not_a_path;
    const struct http_refusal *refusal = check_characters(target);
    if (refusal)
        return refusal;
    char *query = target;
    char *path = strsep(&query, "?");
    keep_name_whole(path);
    resolve_segments(decode(path));
    request->path = path;
    read_arguments(query, request);
    return strlen(path) > PATH_MAX_BYTES ? &long_path : NULL;
}
