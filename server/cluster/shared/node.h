/* What every floor of cluster/ shares. */
#ifndef CLUSTER_NODE_H
#define CLUSTER_NODE_H

#include "base/map.h"
#include "cluster/cluster.h"
#include "cluster/nats/link.h"
#include "cluster/shared/pending_writes.h"
#include "rooms/cluster_port.h"

struct cluster {
    struct cluster_settings settings;
    struct cluster_ports ports;
    struct hub *hub;
    struct cluster_port hub_port;
    struct transport transport;
    struct link *link;

    char id[ID_SIZE];   /* Of the cluster. */
    char node[ID_SIZE]; /* Of this node; it takes a new one if it is declared dead. */
    uint64_t last_serial, joined_at_position;
    int replicas;            /* Of each stream. */
    size_t least_log_growth; /* Between two checkpoints. */
    int64_t now_ms;
    struct timers timers;
    struct pending_writes pending_writes;

    struct ledger *ledger;
    struct directory *directory;
    struct listings *listings;
    struct owned_rooms *rooms;
    struct sweeper *sweeper;
    struct channels *channels;
    struct gateway *gateway;
    struct remote_clients *remote_clients;

    struct nats_threads *threads; /* These two are not in a simulation. */
    struct trimmer *trimmer;

    /* Whether the ledger has the write that stops a node of release 0.1.0. */
    enum { OLD_NODES_MAY_RUN, OLD_NODES_BEING_STOPPED, OLD_NODES_STOPPED } old_nodes;
    struct pending_write *after_stall;
    uint64_t stall_check;
    bool out_of_touch, failing, fenced, leaving, has_left, faulted;
    bool has_work; /* Another turn is due at once. */
    struct refusal fault;
};

static inline void node_set_timer(struct cluster *cluster, struct timer *timer, int64_t delay_ms,
                                  void (*fire)(struct timer *timer)) {
    timers_set(&cluster->timers, timer, cluster->now_ms + delay_ms, fire);
}

static inline int64_t node_unix_ms(const struct cluster *cluster) {
    return cluster->ports.clock.unix_ms(cluster->ports.clock.self);
}

/* Counts a change to a room. Players are told nothing more until `*pending`, which it makes if it
 * is NULL, is released. */
static inline void node_await_room(struct cluster *cluster, struct pending_write **pending) {
    if (*pending)
        cluster->pending_writes.written++;
    else
        *pending = pending_writes_add_of_room(&cluster->pending_writes, cluster->now_ms);
}

/* Stops this node, for what a later release has written. */
static inline void node_refuse_newer(struct cluster *cluster, const char *what) {
    cluster->faulted = true;
    refusal_set(&cluster->fault, "cluster_failing", NULL,
                "%s from a newer version of Nolpan; upgrade this node", what);
}

static inline bool node_is(const struct cluster *cluster, const char *node) {
    return strcmp(cluster->node, node) == 0;
}

#endif
