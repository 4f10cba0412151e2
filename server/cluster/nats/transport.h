/* How the loop reaches NATS: nothing here blocks, and a message may be lost. The server wires in
 * threads.c, and the simulation its own.
 */
#ifndef CLUSTER_TRANSPORT_H
#define CLUSTER_TRANSPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Borrowed for the call that it is passed to. */
struct nats_message {
    const char *subject;
    const char *reply; /* Or NULL. */
    const char *data;
    size_t length;

    /* Of one that is sent. */
    const char *header, *header_value; /* The first may be NULL. */
    bool rolls_up;                     /* It replaces all before it in its subject. */

    /* Of a record that JetStream republishes; else NULL and 0. */
    const char *stream;
    uint64_t sequence;
};

struct transport {
    void *self;
    void (*send)(void *self, const struct nats_message *message);
    /* At the end of a turn; nothing need leave before. */
    void (*flush)(void *self);
    /* Hands over what has come for this process, or for every node. */
    void (*deliver)(void *self, void (*take)(void *context, const struct nats_message *message),
                    void *context);
    bool (*is_connected)(void *self);
};

#endif
