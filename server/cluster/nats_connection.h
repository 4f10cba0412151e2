/* The connection to NATS, and the streams that the cluster needs there. These calls block. */
#ifndef CLUSTER_NATS_CONNECTION_H
#define CLUSTER_NATS_CONNECTION_H

#include "cluster/cluster.h"
#include "cluster/names.h"

#include <nats/nats.h>

struct nats_connection {
    natsConnection *nats;
    jsCtx *jetstream;
};

/* It reconnects for ever, but the first try must succeed within a few seconds. */
bool nats_connection_open(struct nats_connection *connection,
                          const struct cluster_settings *settings, struct refusal *why);
/* Also ends the library's threads, so it comes last. */
void nats_connection_close(struct nats_connection *connection);

/* Creates what is missing. */
bool nats_connection_make_streams(struct nats_connection *connection, struct refusal *why);

struct ledger_extent {
    char cluster[ID_SIZE]; /* Chosen when the stream was made. */
    uint64_t first, last;
};

bool nats_connection_measure_ledger(struct nats_connection *connection,
                                    struct ledger_extent *extent, struct refusal *why);

/* Always false: "nats_failing", saying "cannot ACTION" with the library's reason. */
bool nats_connection_refuse(const char *action, natsStatus status, struct refusal *why);

#endif
