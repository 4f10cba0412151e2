#include "terminal/invite.h"

#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define WRAPPING " \t\r\n<>\"'"

static bool refuse_link(struct refusal *why, const char *fault) {
    return refuse(why, "bad_link", NULL, "the link %s; it should look like %s", fault,
                  "https://games.example/?room=K7QW2M");
}

static bool copy_whole(char *out, size_t size, const char *text, size_t length) {
    return (size_t)snprintf(out, size, "%.*s", (int)length, text) < size;
}

/* Ends `text` at its first `separator`, and gives what followed, or "". */
static const char *cut_at(char *text, char separator) {
    char *at = strchr(text, separator);
    if (!at)
        return "";
    *at = '\0';
    return at + 1;
}

static bool read_code(const char *query, struct invite *invite) {
    while (*query && strncasecmp(query, "room=", strlen("room=")) != 0) {
        query += strcspn(query, "&");
        query += *query == '&';
    }
    query += *query ? strlen("room=") : 0;
    size_t length = strcspn(query, "&");
    return length > 0 && copy_whole(invite->code, sizeof invite->code, query, length);
}

static bool read_authority(const char *text, struct ws_address *address) {
    bool bracketed = *text == '[';
    const char *host = text + bracketed;
    size_t length = strcspn(host, bracketed ? "]" : ":");
    if (length == 0 || strchr(text, '@') || (bracketed && !host[length]))
        return false;
    const char *rest = host + length + bracketed;
    long port = address->tls ? 443 : 80;
    if (*rest) {
        char *end;
        port = strtol(rest + 1, &end, 10);
        if (*rest != ':' || *end || port < 1 || port > UINT16_MAX)
            return false;
    }
    address->port = (int)port;
    return copy_whole(address->host, sizeof address->host, host, length) &&
           copy_whole(address->authority, sizeof address->authority, text, strlen(text));
}

static bool read_path(const char *base, struct ws_address *address) {
    size_t length = strlen(base), page = strlen("index.html");
    if (length >= page && strcmp(base + length - page, "index.html") == 0)
        length -= page;
    const char *slash = length && base[length - 1] != '/' ? "/" : "";
    return (size_t)snprintf(address->path, sizeof address->path, "/%.*s%sws", (int)length, base,
                            slash) < sizeof address->path;
}

static bool read_link(char *link, struct invite *invite, struct refusal *why) {
    /* Its parts go into the request line and a header. */
    for (const char *at = link; *at; at++)
        if ((unsigned char)*at <= ' ' || *at == '\x7f')
            return refuse_link(why, "has a space or a control character in it");
    cut_at(link, '#');
    const char *query = cut_at(link, '?');
    invite->address.tls = strncasecmp(link, "https://", strlen("https://")) == 0;
    if (invite->address.tls || strncasecmp(link, "http://", strlen("http://")) == 0)
        link = strstr(link, "://") + strlen("://");
    else if (strstr(link, "://"))
        return refuse_link(why, "is neither http nor https");
    const char *base = cut_at(link, '/');
    if (!read_authority(link, &invite->address))
        return refuse_link(why, "has a bad host or port");
    if (!read_path(base, &invite->address))
        return refuse_link(why, "has too long a path");
    return read_code(query, invite) || refuse_link(why, "names no room");
}

bool invite_parse(const char *link, struct invite *invite, struct refusal *why) {
    char *copy = alloc_text(link + strspn(link, WRAPPING));
    for (size_t length = strlen(copy); length && strchr(WRAPPING, copy[length - 1]);)
        copy[--length] = '\0';
    bool valid = read_link(copy, invite, why);
    free(copy);
    return valid;
}
