/* An answer of the transport's own. */
#ifndef NET_HTTP_REFUSAL_H
#define NET_HTTP_REFUSAL_H

struct http_refusal {
    int status;
    const char *code, *message;
};

#endif
