/* A node with no thread and no NATS of its own, as cluster.c and the simulation both run it. */
#ifndef CLUSTER_NODE_LIFE_H
#define CLUSTER_NODE_LIFE_H

#include "cluster/shared/node.h"

/* It has an id. Then set the cluster's id, `joined_at_position`, `replicas` and `transport`. */
struct cluster *node_create(const struct cluster_settings *settings);
void node_start(struct cluster *cluster, const struct cluster_ports *ports, struct hub *hub);
void node_destroy(struct cluster *cluster);

#endif
