/* Connects this node's sockets to their rooms. Each socket has a client in this node's hub, called
 * its home. While its room is on another node it also has a client there, and the path to that
 * client is called a leg.
 *
 * A message that may change the player's room waits until all before it are answered, and goes to
 * the node that it concerns. That node's hub is then asked for a report of where the player is. So
 * answers keep their order. When a room's node dies, its players rejoin the room without closing
 * their sockets. An event is always watched from home.
 */
#ifndef CLUSTER_GATEWAY_H
#define CLUSTER_GATEWAY_H

#include "cluster/relay/channels.h"

struct gateway *gateway_create(struct cluster *cluster);
/* After the last socket has gone. */
void gateway_destroy(struct gateway *gateway);
struct socket_handlers gateway_handlers(struct gateway *gateway);

/* What this node's hub has for one of its sockets; and what another's has. */
void gateway_send(struct gateway *gateway, socket_id socket, const struct hub_message *message);
void gateway_report(struct gateway *gateway, socket_id socket, const struct client_report *report);
void gateway_close(struct gateway *gateway, socket_id socket, enum close_code code,
                   const char *reason);
void gateway_take_relayed(struct gateway *gateway, const struct frame *frame);

/* Sends on the queued messages of sockets that were waiting. Never call it from inside the hub. */
void gateway_run(struct gateway *gateway);
void gateway_reroute(struct gateway *gateway, const char *dead_node);
void gateway_close_all(struct gateway *gateway, const char *reason);

#endif
