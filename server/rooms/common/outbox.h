/* Store, then tell: messages wait here, in order, until the writes made before them are committed.
 * Each is kept once, however many sockets it goes to. A zeroed struct is empty.
 *
 * It also weighs what waits: an estimate, in nanoseconds, of the work of committing and sending it.
 */
#ifndef ROOMS_OUTBOX_H
#define ROOMS_OUTBOX_H

#include "rooms/cluster_port.h"

struct outbox {
    struct buffer open;                  /* This turn's messages. */
    size_t last_message;                 /* Where the newest one starts in `open`. */
    struct outbox_turn *oldest, *newest; /* Earlier turns, each waiting for a commit. */
    struct outbox_turn *spare;
    size_t waiting_bytes;
    int64_t weight_in, weight_sealed, weight_out; /* Running totals. */
};

/* Begin a message, write its fields, end it, and then name each socket that it goes to. */
struct buffer *outbox_begin(struct outbox *outbox, const char *type);
void outbox_end(struct outbox *outbox);
/* In place of outbox_end, for one that a cluster has to know from the rest. */
void outbox_end_as(struct outbox *outbox, enum message_kind kind, int64_t id);
void outbox_to(struct outbox *outbox, socket_id socket);
/* The sockets that are named from now on may get this message a moment later. */
void outbox_let_rest_wait(struct outbox *outbox);

void outbox_close_socket(struct outbox *outbox, socket_id socket, enum close_code code,
                         const char *reason);
void outbox_report(struct outbox *outbox, socket_id socket, const struct client_report *report);

/* Adds the weight of a write. */
static inline void outbox_weigh(struct outbox *outbox, int64_t weight) {
    outbox->weight_in += weight;
}

static inline int64_t outbox_weight(const struct outbox *outbox) {
    return outbox->weight_in - outbox->weight_out;
}

/* Ends a turn: its messages may go once `written` writes are committed. */
void outbox_seal(struct outbox *outbox, uint64_t written);

struct outbox_message {
    struct hub_message content;
    int action; /* 0 sends it. */
};

/* `sockets` are unaligned. Pass the message to outbox_send for each, now or as a copy later. */
typedef void outbox_deliver(void *context, const struct outbox_message *message,
                            const char *sockets, int socket_count);

void outbox_release(struct outbox *outbox, uint64_t committed, outbox_deliver *deliver,
                    void *context);
void outbox_send(const struct outbox_message *message, const struct hub_ports *ports,
                 socket_id socket);

static inline size_t outbox_bytes(const struct outbox *outbox) {
    return outbox->waiting_bytes + outbox->open.length;
}

void outbox_free(struct outbox *outbox);

#endif
