/* One outgoing POST, plain or over TLS. It blocks, so it belongs on a thread of its own. */
#ifndef NET_HTTP_CLIENT_H
#define NET_HTTP_CLIENT_H

#include "base/url.h"

#include <stdatomic.h>
#include <stddef.h>

struct http_post {
    const struct url *url;
    const char *const (*headers)[2]; /* A name with its colon, and a value; ends with {NULL}. */
    const char *body;
    size_t body_length;
    int timeout_ms;              /* For it all. Only looking up the name can outlast it. */
    const atomic_bool *stopping; /* Ends it early. */
};

struct http_answer {
    int status;           /* 0 if there was none. */
    const char *fault;    /* Then why; it never names the address. */
    char retry_after[64]; /* That header, or "". */
    char body[1024];      /* Its beginning. */
};

/* Certificates are checked against the system's authorities, and no redirect is followed. */
void http_client_post(const struct http_post *post, struct http_answer *answer);

#endif
