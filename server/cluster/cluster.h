/* Several servers as one service, over NATS JetStream. It stands between the net, the hub and the
 * store, by implementing their ports. docs/cluster.md describes the design and defines its terms.
 */
#ifndef CLUSTER_CLUSTER_H
#define CLUSTER_CLUSTER_H

#include "rooms/hub.h"

struct cluster_settings {
    const char *urls;        /* One or more, with commas. */
    const char *credentials; /* A .creds file, or "". */
    const char *folder;
    int snapshot_records; /* Records in the ledger between two snapshots. */
    /* Called from any thread when the loop has work. */
    void (*wake)(void *context);
    void *wake_context;
};

struct cluster_ports {
    struct store_port local; /* This node's own SQLite. */
    struct socket_port sockets;
    struct clock_port clock;
};

struct cluster;

/* Before the store is opened: connects, founds the cluster or joins it, and fills the data folder
 * from a snapshot if it is too far behind. Blocks. NULL when refused. */
struct cluster *cluster_join(const struct cluster_settings *settings, struct refusal *why);
/* Then the hub is created on these ports, and the node is started with it. */
struct store_port cluster_store_port(struct cluster *cluster);
struct socket_port cluster_socket_port(struct cluster *cluster);
struct lobby_port cluster_lobby_port(struct cluster *cluster);
const struct cluster_port *cluster_hub_port(struct cluster *cluster);
void cluster_start(struct cluster *cluster, const struct cluster_ports *ports, struct hub *hub);

/* Where the net sends its sockets, in place of the hub. */
struct socket_handlers cluster_socket_handlers(struct cluster *cluster);
/* hub_close_room, on whichever node has the room. */
bool cluster_close_room(struct cluster *cluster, const char *typed_code);
/* hub_preview_room, for a room of any node. */
bool cluster_preview_room(struct cluster *cluster, const char *code, struct buffer *out);

/* Call these before and after hub_turn. The second gives the steady time at which another turn is
 * due. */
void cluster_begin_turn(struct cluster *cluster);
int64_t cluster_end_turn(struct cluster *cluster);

/* Not NULL once this node cannot go on, and must stop. */
const struct refusal *cluster_fault(const struct cluster *cluster);
/* Together with hub_stop: takes no more rooms, and nothing more from players on other nodes. */
void cluster_begin_leaving(struct cluster *cluster);
/* After hub_stop, each turn: hands the rooms over once they are stored. True when that is done. */
bool cluster_leave(struct cluster *cluster);
/* No more turns follow, and `wake` is not called again. Also for a node that was never started. */
void cluster_stop(struct cluster *cluster);
/* After that: whether cluster_destroy may have to wait, for NATS or a snapshot. */
bool cluster_is_slow_to_destroy(const struct cluster *cluster);
/* After the net, and before the hub. */
void cluster_destroy(struct cluster *cluster);

/* For `nolpan admin`: adds one write to the ledger, for every node to apply. Blocks. */
bool cluster_publish_write(const struct cluster_settings *settings, const char *operation,
                           const json_t *arguments, struct refusal *why);

#endif
