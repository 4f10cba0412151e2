#include "terminal/invite.h"

#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define WRAPPING " \t\r\n<>\"'"

static bool read_code(const char *query, struct invite *invite) {
    while (*query && strncasecmp(query, "room=", strlen("room=")) != 0) {
        query += strcspn(query, "&");
        query += *query == '&';
    }
    query += *query ? strlen("room=") : 0;
    int length = (int)strcspn(query, "&");
    return length > 0 && (size_t)snprintf(invite->code, sizeof invite->code, "%.*s", length,
                                          query) < sizeof invite->code;
}

/* Gives the fault, or NULL. The socket's path is shorter than the page's with its query. */
static const char *read_link(const char *link, struct invite *invite) {
    const char *fault = url_read(link, &invite->address);
    if (fault)
        return fault;
    char *path = invite->address.path;
    size_t length = strcspn(path, "?"), page = strlen("index.html");
    if (!path[length] || !read_code(path + length + 1, invite))
        return "names no room";
    if (length >= page && strncmp(path + length - page, "index.html", page) == 0)
        length -= page;
    snprintf(path + length, sizeof invite->address.path - length, "%sws",
             path[length - 1] == '/' ? "" : "/");
    return NULL;
}

bool invite_parse(const char *link, struct invite *invite, struct refusal *why) {
    char *copy = alloc_text(link + strspn(link, WRAPPING));
    for (size_t length = strlen(copy); length && strchr(WRAPPING, copy[length - 1]);)
        copy[--length] = '\0';
    const char *fault = read_link(copy, invite);
    free(copy);
    return !fault || refuse(why, "bad_link", NULL, "the link %s; it should look like %s", fault,
                            "https://games.example/?room=K7QW2M");
}
