/* `nolpan serve`: wires the parts together, runs the loop, and stops on a signal. */
#ifndef APP_SERVE_H
#define APP_SERVE_H

#include "api/http.h"
#include "app/settings.h"
#include "base/ports.h"

#include <sys/socket.h>

/* False if it could not start, or could not store everything when it stopped. */
bool serve(const struct settings *settings, struct refusal *why);

struct serve_parts {
    struct catalog *catalog;
    struct job_port jobs;
    struct http_port http;
    struct sockaddr_storage bound;
};

/* What `nolpan game dev` adds to a server. Its players are also told where a game's rules fail. */
struct serve_extension {
    void *self;
    void (*start)(void *self, const struct serve_parts *parts); /* Before the loop runs. */
    /* Before the loop sleeps. Returns the steady time at which it is due again. */
    int64_t (*turn)(void *self, int64_t now_ms);
    /* Sees each request first, and is true if it has answered. */
    bool (*handle)(void *self, const struct http_request *request);
};

/* `extension` may be NULL. */
bool serve_extended(const struct settings *settings, const struct serve_extension *extension,
                    struct refusal *why);

#endif
