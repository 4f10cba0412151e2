/* Players whose socket is on another node: to this node's hub, each is a client like any other, so
 * only frames that were made for that player ever travel.
 */
#ifndef CLUSTER_GUESTS_H
#define CLUSTER_GUESTS_H

#include "cluster/channels.h"

/* Marks a guest's socket id; the net's own never get that high. */
#define GUEST_SOCKET (UINT64_C(1) << 63)

struct guests *guests_create(struct cluster *cluster);
void guests_destroy(struct guests *guests);

void guests_take(struct guests *guests, const char *node, const struct frame *frame);
/* Passes on what the hub has for a guest; `frame.leg` is filled in. */
void guests_forward(struct guests *guests, socket_id socket, struct frame frame);
void guests_drop_node(struct guests *guests, const char *node);

#endif
