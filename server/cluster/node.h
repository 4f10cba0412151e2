/* What the files of this folder share. Nothing outside it includes this. */
#ifndef CLUSTER_NODE_H
#define CLUSTER_NODE_H

#include "base/map.h"
#include "cluster/link.h"
#include "cluster/pending_writes.h"

struct cluster {
    struct cluster_settings settings;
    struct cluster_ports ports;
    struct hub *hub;
    struct nats_connection connection;
    struct link *link;

    char id[ID_SIZE];   /* Of the cluster. */
    char node[ID_SIZE]; /* Of this node; it takes a new one if it is declared dead. */
    uint64_t last_serial, joined_at_position;
    int64_t now_ms;
    struct timers timers;
    struct pending_writes pending_writes;

    struct ledger *ledger;
    struct directory *directory;
    struct trimmer *trimmer;
    struct owned_rooms *rooms;
    struct channels *channels;
    struct gateway *gateway;
    struct remote_clients *remote_clients;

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

static inline bool node_is(const struct cluster *cluster, const char *node) {
    return strcmp(cluster->node, node) == 0;
}

#endif
