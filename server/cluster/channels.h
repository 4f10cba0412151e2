/* An ordered stream of frames between two nodes that loses nothing. NATS delivers at most once, so
 * each turn's frames go as a numbered batch, which is sent again until it is acknowledged.
 */
#ifndef CLUSTER_CHANNELS_H
#define CLUSTER_CHANNELS_H

#include "cluster/node.h"

/* Nodes of different versions exchange these numbers, so add new ones at the end. */
enum frame_kind {
    /* To the node that has the room. */
    FRAME_OPEN,
    FRAME_MESSAGE,
    FRAME_ASK_REPORT,
    FRAME_HANG_UP,
    FRAME_CLOSE_ROOM,
    /* Back to the node that has the socket. */
    FRAME_SEND,
    FRAME_REPORT,
    FRAME_CLOSE
};

struct frame {
    enum frame_kind kind;
    uint64_t leg; /* Chosen by the node that has the socket. */
    const char *data;
    size_t length;
};

struct channels *channels_create(struct cluster *cluster);
void channels_destroy(struct channels *channels);

/* False if so much is queued for that node that the caller should close the leg (see gateway.h).
 * The frame is queued all the same. */
bool channels_send(struct channels *channels, const char *node, struct frame frame);
void channels_receive(struct channels *channels, const char *data, size_t length);
void channels_flush(struct channels *channels);
void channels_drop(struct channels *channels, const char *node);
bool channels_are_idle(const struct channels *channels);

/* Reads one frame from the front of `*data`, and moves past it. */
bool frame_read(const char **data, size_t *length, struct frame *frame);

#endif
