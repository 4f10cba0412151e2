/* What the files of net/ share. Each calls only those that are listed before it here; net.c and
 * the two ports come last.
 *
 * A connection speaks HTTP on a watcher of our own. If it becomes a WebSocket it passes to
 * libwebsockets, and lives until that destroys its wsi. Ports never write or close: they change the
 * connection and mark it, and net_flush does the rest. So no port calls back into its caller, and a
 * client gets one write a turn.
 */
#ifndef NET_INTERNAL_H
#define NET_INTERNAL_H

#include "base/holdings.h"
#include "base/map.h"
#include "base/rate.h"
#include "base/scheduler.h"
#include "base/timers.h"
#include "net/net.h"
#include "net/request_parser.h"
#include "net/sender.h"

#include <libwebsockets.h>

enum { KEEP_ALIVE_MS = 30000 };

enum connection_state {
    HTTP_IDLE,       /* Waits for a request's headers. */
    HTTP_READING,    /* Waits for its body. */
    HTTP_HANDLING,   /* Waits for its handler. */
    HTTP_REPLYING,   /* Has an answer to write. */
    HTTP_DISCARDING, /* Was refused; reads on for a moment, so that no reset destroys the answer. */
    WS_OPENING,
    WS_OPEN,
    WS_CLOSING, /* Has our Close frame at the end of its queue. */
    WS_CLOSED,  /* A Close frame is on its way: nothing more may be written. */
    CONNECTION_GONE
};

/* What a connection needs until it closes or becomes a WebSocket. */
struct http_socket {
    uv_poll_t poll;
    int events;
    struct request_parser parser;
    size_t held_bytes; /* Of unfinished requests, as last counted. */
    bool head, keep_alive, reused;
    bool has_more;    /* Further bytes came with the request. */
    const char *body; /* Follows `output`, from where it lies. */
    size_t body_length, sent;
    void (*release)(void *keeper); /* NULL for a body that lasts anyway. */
    void *keeper;
    struct task task; /* Its next read, request or write, when that has to wait its turn. */
};

struct connection {
    /* What a send reads comes first, to share a cache line. */
    uint64_t id; /* Its socket's or its request's; the low bits are its slot. */
    struct net *net;
    struct lws *wsi;
    struct buffer output;
    int descriptor; /* libwebsockets closes it only as it destroys the wsi. */
    enum connection_state state;
    bool marked, pinged, sent_close;
    bool marked_soon;
    bool kept;                            /* Counts among its address's kept-alive connections. */
    uint32_t unread_bytes, library_bytes; /* The second is what libwebsockets may still hold. */
    struct read_turn *read_turn;          /* While it is read in tasks. */
    struct http_socket *http;             /* NULL once it has a wsi. */
    void *client;                         /* A WebSocket's, until the hub is told that it left. */
    int64_t active_ms;   /* When a WebSocket was last heard, or an answer last moved. */
    struct buffer input; /* The pieces of a message, or what was pipelined behind a request. */
    struct timer deadline;
    struct address peer;
    struct payer payer;          /* Behind a proxy, its client once that is known. */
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
    struct handshake *handshake; /* The one that libwebsockets is answering. */
    struct map address_counts;
    struct rate_table *request_rates;
    size_t held_input_bytes;
    struct holdings unread;
    struct scheduler scheduler;            /* Of HTTP, and of WebSockets that have much to read. */
    size_t pieces_read, next_suspect;      /* In this turn; and a slot. */
    bool paused_an_address, skipped_tasks; /* In this turn; and in the last. */
    int64_t reading_since_ns;
    uv_check_t after_poll;

    /* Emptied outputs: an idle connection holds none, and a turn's many would outrun malloc's
     * cache. */
    struct buffer spare_outputs[1024];
    size_t spare_count;

    struct buffer marked_slots; /* Of uint32_t. */
    struct buffer soon_slots;   /* The same, to be marked when `soon` fires. */
    struct timer soon;
    int64_t next_soon_ms;
    struct timers timers;
    bool called_handler, stopping, warned_of_proxy;
    struct rate_bucket log_budgets[NET_REFUSAL_COUNT];
    struct net_stats stats;
};

static inline int64_t net_now_ms(const struct net *net) {
    return (int64_t)uv_now(net->loop);
}

static inline bool connection_is_websocket(const struct connection *connection) {
    return connection->state >= WS_OPEN && connection->state <= WS_CLOSED;
}

static inline const char *connection_header(const struct connection *connection,
                                            enum header header) {
    return request_parser_header(&connection->http->parser, header);
}

/* refusals.c */

/* Counts a refusal. True if the log has room for a line on it: a flood must not fill the disk. */
bool refusals_note(struct net *net, enum net_refusal refusal);

/* connection.c */

struct connection *connection_create(struct net *net, int descriptor, struct address peer);
/* The last step of teardown_free. */
void connection_remove(struct connection *connection);
struct connection *connection_find(const struct net *net, uint64_t id);
/* Gives it an id that no earlier request had. */
void connection_renumber(struct connection *connection);
void connection_mark(struct connection *connection);
/* Marks it within a moment, so that what is queued meanwhile shares one write. */
void connection_mark_soon(struct connection *connection);
void connection_set_deadline(struct connection *connection, int64_t due_ms,
                             void (*fire)(struct timer *timer));
void connection_clear_output(struct connection *connection);

/* unread.c */

void unread_set(struct connection *connection, size_t bytes);
/* Whether what it asks for should wait; and whether, if it is behind, it should be dropped. */
bool unread_holds_back(const struct connection *connection);
bool unread_is_too_much(const struct connection *connection);

/* address_counts.c */

/* Counts it against the address with that key. False if that has all the connections that it may.
 */
bool address_counts_add(struct connection *connection, const char *key);
bool address_counts_add_websocket(struct connection *connection, const char *key);
/* For one that has had an answer: it counts among the kept-alive ones, if there is room. */
void address_counts_keep(struct connection *connection);
void address_counts_remove(struct connection *connection);
/* Notes that its unfinished requests hold `bytes` in all. False if that is more than their share.
 */
bool address_counts_hold_input(struct connection *connection, size_t bytes);
/* Whether its address has enough sockets to make a turn long, and was not suspected just now. */
bool address_counts_take_suspicion(const struct connection *connection);

/* caller.c */

struct caller {
    struct address address;
    struct http_cookies cookies;
    char key[ADDRESS_SIZE], host[256];
    const char *origin; /* Lasts as long as the request. */
    char proxy_user[PROXY_USER_SIZE];
    bool secure, foreign_origin;
    char near; /* Of a WebSocket: see socket_credentials. */
};

void caller_read(const struct connection *connection, struct caller *caller);
bool caller_is_local(const struct caller *caller);

/* read_turns.c */

/* Has a WebSocket read in tasks, until it is drained. */
void read_turns_begin(struct connection *connection);
void read_turns_forget(struct connection *connection);
/* For each piece of a message, and once a turn. They find who makes the reading long. */
void read_turns_note_data(struct connection *connection);
void read_turns_after_poll(uv_check_t *check);

/* reply.c */

void reply_write_date(struct buffer *out);
void reply_queue(struct connection *connection, const struct http_response *response, bool lasting);
void reply_queue_refusal(struct connection *connection, const struct http_refusal *refusal);
/* At once, on a socket that is about to be closed. */
void reply_send_refusal(int descriptor, const struct http_refusal *refusal, bool head);
void reply_send_continue(int descriptor);
void reply_release_body(struct connection *connection);

/* http_socket.c */

/* Runs `step` on its task: now, or when its address's turn comes. The first may free it. */
void http_socket_run(struct connection *connection, void (*step)(struct task *task));
void http_socket_run_later(struct connection *connection, void (*step)(struct task *task));
struct connection *http_socket_of(struct task *task);
/* Stops watching the descriptor, but leaves it open. */
void http_socket_release(struct connection *connection);

/* teardown.c */

void teardown_free(struct connection *connection);
/* These two may free it, and are not for callbacks of libwebsockets, which return -1 instead. The
 * second also throws away what has not been sent. */
void teardown_hang_up(struct connection *connection);
void teardown_abort(struct connection *connection);
/* Puts a WebSocket in WS_CLOSING or WS_CLOSED, and aborts it if it is not gone in a few seconds. */
void teardown_begin_closing(struct connection *connection, enum connection_state state);
/* For a WebSocket that the peer or libwebsockets has begun to close, or whose write has failed. */
void teardown_stop_writing(struct connection *connection);
void teardown_leave_hub(struct connection *connection);

/* send_queue.c */

enum frame_opcode { FRAME_TEXT = 1, FRAME_CLOSE = 8, FRAME_PING = 9 };

/* The first leaves the connection to be marked. */
void send_queue_append(struct connection *connection, enum frame_opcode opcode, const char *payload,
                       size_t length);
void send_queue_add(struct connection *connection, enum frame_opcode opcode, const char *payload,
                    size_t length);
/* True once the kernel has all of it. */
bool send_queue_write(struct connection *connection);
/* The same for at most SENDER_MAX_PARCELS open WebSockets, none of them twice. */
void send_queue_write_together(struct net *net, struct connection **connections, size_t count);

/* websocket.c */

void websocket_on_open(struct connection *connection, const struct caller *caller);
int websocket_on_data(struct connection *connection, const char *bytes, size_t length);
/* -1 if the peer's Close answers ours, and so must not be answered in turn. */
int websocket_on_peer_close(struct connection *connection);
void websocket_close(struct connection *connection, int code, const char *reason);
void websocket_flush_closing(struct connection *connection);

/* handshake.c: the last three are callbacks of libwebsockets, during handshake_begin. */

bool handshake_is_valid(const struct connection *connection);
void handshake_begin(struct connection *connection, const struct caller *caller);
void handshake_on_adopted(struct lws *wsi);
int handshake_add_headers(struct connection *connection, struct lws_process_html_args *room);
void handshake_on_done(struct connection *connection);

/* http.c: each acts on the whole request that the connection's parser holds. */

extern const struct http_refusal http_address_full;
void http_route(struct connection *connection);
/* For a request that turned out to be for one of the page's files. */
void http_refund(const struct connection *connection);
/* Why not; or NULL, and then the connection may have been freed. */
const struct http_refusal *http_upgrade(struct connection *connection);

/* request_reader.c */

void request_reader_start(struct connection *connection);
/* Goes on to the next request, or hangs up. */
void request_reader_on_answered(struct connection *connection);

/* reply_writer.c */

void reply_writer_flush(struct task *task);

/* listener.c */

bool listener_open(struct net *net, struct refusal *why);
void listener_start(struct net *net);
void listener_close(struct net *net);

#endif
