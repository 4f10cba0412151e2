/* What the files of net/ share.
 *
 * A connection lives from accept until libwebsockets destroys its wsi. Ports never write or close:
 * they change the connection and mark it, and net_flush does the rest. So no port calls back into
 * its caller, and a client gets one write a turn.
 */
#ifndef NET_INTERNAL_H
#define NET_INTERNAL_H

#include "base/map.h"
#include "base/rate.h"
#include "base/timers.h"
#include "net/net.h"
#include "net/sender.h"

#include <libwebsockets.h>

enum {
    HEADERS_MAX_BYTES = 16384, /* The default of 4 KB is too little for cookies on localhost. */
    REQUEST_TIMEOUT_MS = 10000,
    KEEP_ALIVE_MS = 30000,
    QUEUED_MAX_TOTAL_BYTES = 128 << 20,
    CREDENTIAL_SIZE = 256
};

enum connection_state {
    HTTP_IDLE,       /* Waits for a request's headers. */
    HTTP_READING,    /* Waits for its body. */
    HTTP_HANDLING,   /* Waits for its handler. */
    HTTP_REPLYING,   /* Has an answer to write. */
    HTTP_DISCARDING, /* Was refused; reads on for a moment, so that no reset destroys the answer. */
    WS_OPEN,
    WS_CLOSING, /* Has our Close frame at the end of its queue. */
    WS_CLOSED,  /* A Close frame is on its way: nothing more may be written. */
    CONNECTION_GONE
};

struct connection {
    /* What a send reads comes first, to share a cache line. */
    uint64_t id; /* Its socket's or its request's; the low bits are its slot. */
    struct net *net;
    struct lws *wsi;
    struct buffer output;
    int descriptor; /* libwebsockets closes it only as it destroys the wsi. */
    enum connection_state state;
    bool marked, pinged, reused, sent_close;
    struct {
        uint32_t body_length; /* Of the request. */
        bool head, keep_alive, pipelined;
        const char *lasting_body; /* Follows `output`. */
        size_t lasting_length, sent;
    } http;
    void *client;      /* A WebSocket's, until the hub is told that it left. */
    int64_t active_ms; /* When a WebSocket was last heard, or an answer last moved. */
    struct buffer input;
    struct timer deadline;
    struct address peer;
    struct address_count *count; /* Of the address that it counts against, if any. */
};

struct net {
    uv_loop_t *loop;
    struct net_settings settings;
    struct net_handlers handlers;
    struct lws_context *context;
    struct lws_vhost *vhost;
    struct lws_protocols protocols[2];
    void *loops[1];
    struct sender *sender;

    int listener;
    struct sockaddr_storage bound;
    uv_poll_t listener_poll;
    struct timer listener_pause;

    struct connection **slots;
    uint32_t *free_slots;
    size_t slots_used, free_count;
    uint64_t next_serial;
    struct connection *adopting;
    struct map address_counts;
    struct rate_table *request_rates;

    /* Emptied outputs: an idle connection holds none, and a turn's many would outrun malloc's
     * cache. */
    struct buffer spare_outputs[1024];
    size_t spare_count;

    struct buffer marked_slots; /* Of uint32_t. */
    struct timers timers;
    uv_check_t after_poll;
    bool polling, called_handler, stopping, warned_of_proxy;
    struct rate_bucket log_budgets[NET_REFUSAL_COUNT];
    struct net_stats stats;
};

static inline int64_t net_now_ms(const struct net *net) {
    return (int64_t)uv_now(net->loop);
}

static inline bool connection_is_websocket(const struct connection *connection) {
    return connection->state >= WS_OPEN && connection->state <= WS_CLOSED;
}

/* net.c */

/* Counts a refusal. True if the log has room for a line on it: a flood must not fill the disk. */
bool net_note_refusal(struct net *net, enum net_refusal refusal);

/* listener.c */

bool listener_open(struct net *net, struct refusal *why);
void listener_start(struct net *net);
void listener_close(struct net *net);

/* connection.c */

struct connection *connection_create(struct net *net, int descriptor, struct address peer);
void connection_destroy(struct connection *connection);
struct connection *connection_find(const struct net *net, uint64_t id);
/* Gives it an id that no earlier request had. */
void connection_renumber(struct connection *connection);
/* False if that address has all the connections that it may. */
bool connection_count_against(struct connection *connection, const struct address *address);
void connection_mark(struct connection *connection);
void connection_set_deadline(struct connection *connection, int64_t due_ms,
                             void (*fire)(struct timer *timer));
/* libwebsockets keeps its timeouts in a sorted list, so each that stays set slows every later one.
 * Our own deadlines stand in for them. */
static inline void connection_drop_library_timeout(struct connection *connection) {
    lws_set_timeout(connection->wsi, NO_PENDING_TIMEOUT, 0);
}
void connection_clear_output(struct connection *connection);
/* These two are for net_flush and deadlines; a callback returns -1 instead. The second also throws
 * away what libwebsockets and the kernel have not sent. */
void connection_hang_up(struct connection *connection);
void connection_abort(struct connection *connection);

/* request_read.c */

struct caller {
    struct address address;
    struct http_cookies cookies;
    char key[ADDRESS_SIZE];
    char origin[256], host[256];
    bool secure, foreign_origin;
};

/* Holds the text that `request` points to. */
struct parsed_request {
    struct http_request request;
    struct caller caller;
    char path[1024], arguments[HEADERS_MAX_BYTES], bearer_token[CREDENTIAL_SIZE];
    char content_type[128], if_none_match[512];
};

/* An answer of the transport's own. */
struct http_refusal {
    int status;
    const char *code, *message;
};

/* With its repeats, parted by `separator`. "" if it is absent or does not fit. */
void request_copy_header(struct lws *wsi, enum lws_token_indexes header, char separator, char *out,
                         size_t size);
void request_read_caller(const struct connection *connection, struct caller *caller);
/* NULL, or why not. The path still has its base. */
const struct http_refusal *request_read(const struct connection *connection,
                                        struct parsed_request *parsed);
const struct http_refusal *request_read_body_length(struct lws *wsi, int64_t *length);

/* http.c: callbacks of libwebsockets, which return -1 to close. */

void http_await_request(struct connection *connection, int timeout_ms);
int http_on_upgrade(struct connection *connection, char *protocol_name);
int http_on_headers(struct connection *connection);
int http_on_body(struct connection *connection, const char *bytes, size_t length);
int http_on_body_end(struct connection *connection);

/* reply.c */

void reply_queue(struct connection *connection, const struct http_response *response, bool lasting);
void reply_queue_refusal(struct connection *connection, const struct http_refusal *refusal);
/* At once, on a socket that is about to be closed. */
void reply_send_refusal(int descriptor, const struct http_refusal *refusal, bool head);
void reply_send_continue(int descriptor);
void reply_flush(struct connection *connection);

/* websocket.c */

void websocket_on_open(struct connection *connection);
int websocket_on_data(struct connection *connection, const char *bytes, size_t length);
/* The peer or libwebsockets has begun to close it. */
void websocket_on_closing(struct connection *connection);
/* -1 if the peer's Close answers ours, and so must not be answered in turn. */
int websocket_on_peer_close(struct connection *connection);
void websocket_close(struct connection *connection, int code, const char *reason);
void websocket_leave_hub(struct connection *connection);
void websocket_flush_closing(struct connection *connection);

/* send_queue.c */

enum frame_opcode { FRAME_TEXT = 1, FRAME_CLOSE = 8, FRAME_PING = 9 };

void send_queue_add(struct connection *connection, enum frame_opcode opcode, const char *payload,
                    size_t length);
/* True once the kernel has all of it. */
bool send_queue_write(struct connection *connection);
/* The same for at most SENDER_MAX_PARCELS open WebSockets, none of them twice. */
void send_queue_write_together(struct net *net, struct connection **connections, size_t count);

#endif
