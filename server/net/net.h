/* HTTP and WebSockets on one port, on the caller's libuv loop. The process must ignore SIGPIPE. */
#ifndef NET_NET_H
#define NET_NET_H

#include "api/http.h"
#include "net/address.h"
#include "rooms/hub.h"

#include <uv.h>

enum { NET_MAX_CONNECTIONS = 1000000 };

/* What the pointers name outlives the net. */
struct net_settings {
    struct clock_port clock; /* For what requests cost. */
    const char *host;        /* "" for every interface. */
    int port;
    const char *base_path;         /* Begins and ends with "/". */
    const char *allowed_origins;   /* As origins_check accepts them. */
    const char *frame_ancestors;   /* The same, or NULL. */
    const char *proxy_user_header; /* "" or NULL for none. */
    const struct networks *trusted_proxies;
    bool rate_limits, io_uring;
    int max_connections, max_connections_per_address;
};

struct net_handlers {
    struct socket_handlers sockets;
    void *self;
    void (*handle_request)(void *self, const struct http_request *request);
};

/* Why the transport turned something away. */
enum net_refusal {
    NET_SERVER_FULL,
    NET_TOO_MANY_CONNECTIONS,
    NET_RATE_LIMITED,
    NET_FOREIGN_ORIGIN,
    NET_BAD_REQUEST,
    NET_SLOW_REQUEST,
    NET_SLOW_READER,
    NET_SILENT,
    NET_BAD_MESSAGE,
    NET_REFUSAL_COUNT
};

struct net_stats {
    size_t connections, websockets, queued_bytes;
    uint64_t requests, messages_received, messages_sent, bytes_sent;
    uint64_t refusals[NET_REFUSAL_COUNT];
    bool io_uring;
};

struct net;

/* Binds the port, but accepts nothing before net_start. NULL when refused, with a message that
 * names the cause and the fix. */
struct net *net_create(uv_loop_t *loop, const struct net_settings *settings, struct refusal *why);
struct sockaddr_storage net_bound_address(const struct net *net);
void net_start(struct net *net, const struct net_handlers *handlers);

struct socket_port net_socket_port(struct net *net);
struct http_port net_http_port(struct net *net);
/* The same for the page and its files, which do not count against an address. A body is sent from
 * where it lies, and so outlives the net or has a `release`. */
struct http_port net_lasting_http_port(struct net *net);

/* Call once before the loop sleeps: runs deadlines and waiting requests, and writes once to each
 * client that has output. True if that called a handler, whose own output then needs another turn.
 */
bool net_flush(struct net *net);
/* The loop's time at which net_flush is due again, or INT64_MAX. */
int64_t net_due_ms(const struct net *net);

/* Takes no more connections or requests, and closes each WebSocket after what it was sent. Keep
 * flushing until the net has finished, or for as long as is worth waiting. */
void net_stop(struct net *net);
bool net_has_finished(const struct net *net);
/* Runs the loop until it ends, as a refused net_create does: no other handle may keep it alive. */
void net_destroy(struct net *net);

struct net_stats net_stats(const struct net *net);
const char *net_refusal_code(enum net_refusal refusal);

#endif
