/* What two nodes tell each other about a socket, as bytes. A frame is a kind, a leg and a length
 * (1, 8 and 4 bytes) before its data.
 */
#ifndef CLUSTER_FRAMES_H
#define CLUSTER_FRAMES_H

#include "rooms/cluster_port.h"

/* Nodes of different versions exchange these numbers, so add new ones at the end. */
enum frame_kind {
    /* To the node that has the room. */
    FRAME_OPEN,
    FRAME_MESSAGE,
    FRAME_ASK_REPORT,
    FRAME_HANG_UP,
    FRAME_CLOSE_ROOM,
    /* Back to the node that has the socket. */
    FRAME_BARE_TEXT, /* A hub's message, to or from release 0.1.0. */
    FRAME_REPORT,
    FRAME_CLOSE,
    /* Release 0.1.0 is sent none from here on. */
    FRAME_HUB_MESSAGE,
    FRAME_SAME_AGAIN, /* Stands for the kind and the data of the frame before. */
    FRAME_WRONG_CODE  /* Its leg is the key of an address. */
};

struct frame {
    enum frame_kind kind;
    uint64_t leg; /* Chosen by the node that has the socket. */
    const char *data;
    size_t length;
};

enum { FRAME_HEAD_BYTES = 1 + 8 + 4 };

void frame_write(struct buffer *out, struct frame frame);
/* Reads one frame from the front of `*data`, and moves past it. */
bool frame_read(const char **data, size_t *length, struct frame *frame);

/* The data of each kind. What is read points into the frame. */

void frame_write_message(struct buffer *out, const struct hub_message *message);
/* Of a FRAME_HUB_MESSAGE or a FRAME_BARE_TEXT. */
struct hub_message frame_read_message(const struct frame *frame);

/* Of a FRAME_OPEN, and without the address of a FRAME_REPORT. */
struct leg_report {
    struct client_report client;
    char address[ADDRESS_SIZE];
    bool is_of_old_node;
};

void frame_write_report(struct buffer *out, const struct client_report *report,
                        const char *address);
struct leg_report frame_read_report(const struct frame *frame);

enum { CLOSE_REASON_BYTES = 128 };

void frame_write_close(struct buffer *out, enum close_code code, const char *reason);
enum close_code frame_read_close(const struct frame *frame, char reason[CLOSE_REASON_BYTES]);

#endif
