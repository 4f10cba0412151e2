/* Players whose socket is on another node: to this node's hub, each is a client like any other, so
 * only frames that were made for that player ever travel.
 */
#ifndef CLUSTER_REMOTE_CLIENTS_H
#define CLUSTER_REMOTE_CLIENTS_H

#include "cluster/relay/channels.h"

/* Marks a remote client's socket id; the net's own never get that high. */
#define REMOTE_SOCKET (UINT64_C(1) << 63)

struct remote_clients *remote_clients_create(struct cluster *cluster);
void remote_clients_destroy(struct remote_clients *remotes);

void remote_clients_take(struct remote_clients *remotes, const char *node,
                         const struct frame *frame);
/* What the hub has for a remote client. */
void remote_clients_send(struct remote_clients *remotes, socket_id socket,
                         const struct hub_message *message);
void remote_clients_report(struct remote_clients *remotes, socket_id socket,
                           const struct client_report *report);
void remote_clients_close(struct remote_clients *remotes, socket_id socket, enum close_code code,
                          const char *reason);

void remote_clients_drop_node(struct remote_clients *remotes, const char *node);

#endif
