/* One outgoing WebSocket at a time, plain or over TLS, driven by its caller's own loop. */
#ifndef NET_WS_CLIENT_H
#define NET_WS_CLIENT_H

#include "base/url.h"

#include <stddef.h>

/* Called from ws_client_connect and ws_client_wait only. They may send, but not connect or drop. */
struct ws_client_events {
    void *owner;
    void (*opened)(void *owner);
    void (*received)(void *owner, const char *text, size_t length);
    /* Once for each attempt that is not dropped. `code` is the peer's close code, or 0. */
    void (*closed)(void *owner, int code, const char *cause);
};

struct ws_client;

/* NULL if the library cannot start. Certificates are checked against the system's authorities. */
struct ws_client *ws_client_create(const struct url *address, struct ws_client_events events);
void ws_client_destroy(struct ws_client *client);

/* Starts an attempt, when there is no socket. Only looking up the name blocks. */
void ws_client_connect(struct ws_client *client);
/* Gives up the socket, or the attempt, with no event. */
void ws_client_drop(struct ws_client *client);
/* Queues a text message. It is lost if the socket is not open, or has stopped taking them. */
void ws_client_send(struct ws_client *client, const char *text);
bool ws_client_has_unsent(const struct ws_client *client);
/* Sends and receives; returns after the first activity, or after `timeout_ms`. */
void ws_client_wait(struct ws_client *client, int timeout_ms);

#endif
