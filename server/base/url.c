#include "base/url.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool copy_whole(char *out, size_t size, const char *text, size_t length) {
    return (size_t)snprintf(out, size, "%.*s", (int)length, text) < size;
}

static bool read_authority(struct url *url) {
    const char *text = url->authority;
    bool bracketed = *text == '[';
    const char *host = text + bracketed;
    size_t length = strcspn(host, bracketed ? "]" : ":");
    if (length == 0 || strchr(text, '@') || (bracketed && !host[length]))
        return false;
    const char *rest = host + length + bracketed;
    long port = url->tls ? 443 : 80;
    if (*rest) {
        char *end;
        port = strtol(rest + 1, &end, 10);
        if (*rest != ':' || *end || port < 1 || port > UINT16_MAX)
            return false;
    }
    url->port = (int)port;
    return copy_whole(url->host, sizeof url->host, host, length);
}

const char *url_read(const char *text, struct url *url) {
    /* Its parts go into the request line and a header. */
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at <= ' ' || *at == '\x7f')
            return "has a space or a control character in it";
    const char *scheme_end = text + strcspn(text, ":/?#");
    url->tls = strncasecmp(text, "https://", strlen("https://")) == 0;
    if (url->tls || strncasecmp(text, "http://", strlen("http://")) == 0)
        text = scheme_end + strlen("://");
    else if (strncmp(scheme_end, "://", strlen("://")) == 0)
        return "is neither http nor https";
    size_t length = strcspn(text, "/?#");
    if (!copy_whole(url->authority, sizeof url->authority, text, length) || !read_authority(url))
        return "has a bad host or port";
    text += length + (text[length] == '/');
    url->path[0] = '/';
    return copy_whole(url->path + 1, sizeof url->path - 1, text, strcspn(text, "#"))
               ? NULL
               : "has too long a path";
}
