/* The connection to NATS, and the streams that the cluster needs there. These calls block. */
#ifndef CLUSTER_NATS_CONNECTION_H
#define CLUSTER_NATS_CONNECTION_H

#include "cluster/cluster.h"
#include "cluster/nats/names.h"

#include <nats/nats.h>

struct nats_connection {
    natsConnection *nats;
    jsCtx *jetstream;
};

/* Both connect, the first with a few seconds of patience. Close the connection even if refused. */
bool nats_connection_open(struct nats_connection *connection,
                          const struct cluster_settings *settings, struct refusal *why);
bool nats_connection_try(struct nats_connection *connection,
                         const struct cluster_settings *settings, struct refusal *why);
/* It reconnects by itself, but this is false once it has given up, or has reached a server that
 * takes only smaller messages than the cluster's. */
bool nats_connection_check(struct nats_connection *connection, struct refusal *why);
void nats_connection_close(struct nats_connection *connection);
/* Ends the library's threads, after the last connection. */
void nats_connection_end_library(void);

/* Creates what is missing. */
bool nats_connection_make_streams(struct nats_connection *connection, struct refusal *why);

struct ledger_extent {
    char cluster[ID_SIZE]; /* Chosen when the stream was made. */
    uint64_t first, last;
    int replicas;
};

bool nats_connection_measure_ledger(struct nats_connection *connection,
                                    struct ledger_extent *extent, struct refusal *why);

/* Always false: "nats_failing", saying "cannot ACTION" with the library's reason. */
bool nats_connection_refuse(const char *action, natsStatus status, struct refusal *why);

#endif
