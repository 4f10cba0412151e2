/* This node's own sockets. Each has a client in this node's hub, its home; while its room is on
 * another node it has a leg there too, and its messages go that way.
 *
 * A message that may change the room waits until all before it are answered, goes to the node that
 * it concerns, and is followed by a report that says where the player now is. So answers keep their
 * order. When a room's node dies, its players are joined again without closing their sockets.
 */
#ifndef CLUSTER_GATEWAY_H
#define CLUSTER_GATEWAY_H

#include "cluster/channels.h"

struct gateway *gateway_create(struct cluster *cluster);
/* After the last socket has gone. */
void gateway_destroy(struct gateway *gateway);
struct socket_handlers gateway_handlers(struct gateway *gateway);

/* A FRAME_SEND, FRAME_REPORT or FRAME_CLOSE: from this node's hub, and from another's. The data of
 * a close is its code, a space and its reason. */
void gateway_take_local(struct gateway *gateway, socket_id socket, const struct frame *frame);
void gateway_take_relayed(struct gateway *gateway, const struct frame *frame);

/* Goes on with the sockets that were waiting; never from inside the hub. */
void gateway_run(struct gateway *gateway);
void gateway_reroute(struct gateway *gateway, const char *dead_node);
void gateway_close_all(struct gateway *gateway, const char *reason);

#endif
