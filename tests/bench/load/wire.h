/* A WebSocket client on bare sockets: it has to cost less than the fastest server that it loads. */
#ifndef LOAD_WIRE_H
#define LOAD_WIRE_H

#include "base/buffer.h"

#include <netdb.h>
#include <stdbool.h>

struct target {
    struct addrinfo *address;
    char authority[300];
    int epoll;
};

struct wire {
    int descriptor;
    uint32_t source; /* An IPv4 address to connect from, or 0 for any. */
    enum { WIRE_CLOSED, WIRE_CONNECTING, WIRE_UPGRADING, WIRE_OPEN } state;
    struct buffer pending; /* The request until it is sent; then the start of a frame. */
};

struct bytes {
    const char *data;
    size_t length;
};

struct wire_events {
    void (*opened)(struct wire *wire);
    void (*received)(struct wire *wire, struct bytes message);
    void (*closed)(struct wire *wire, const char *cause);
};

struct target target_open(const char *host, int port_number);
/* Blocks for a few seconds while connections are refused, as they are by a server that starts. */
void target_await(const struct target *target);
/* Blocks. `answer` gets the headers too. */
void target_post(const struct target *target, const char *path, const char *body,
                 struct buffer *answer);

/* Its epoll events carry `wire`, and go to wire_on_ready. */
void wire_connect(struct wire *wire, const struct target *target, const char *path);
void wire_on_ready(struct wire *wire, const struct target *target,
                   const struct wire_events *events);
void wire_close(struct wire *wire);
void wire_send_text(struct wire *wire, const char *text);
void wire_send_binary(struct wire *wire, const void *bytes, size_t length);

#endif
