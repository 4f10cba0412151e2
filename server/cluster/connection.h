/* The connection to NATS, and the streams that the cluster needs there. These calls block. */
#ifndef CLUSTER_CONNECTION_H
#define CLUSTER_CONNECTION_H

#include "cluster/cluster.h"
#include "cluster/names.h"

#include <nats/nats.h>

struct connection {
    natsConnection *nats;
    jsCtx *jetstream;
};

/* It reconnects for ever, but the first try must succeed within a few seconds. */
bool connection_open(struct connection *connection, const struct cluster_settings *settings,
                     struct refusal *why);
/* Also ends the library's threads, so it comes last. */
void connection_close(struct connection *connection);

/* Creates what is missing. */
bool connection_make_streams(struct connection *connection, struct refusal *why);

struct ledger_extent {
    char cluster[ID_SIZE]; /* Chosen when the stream was made. */
    uint64_t first, last;
};

bool connection_measure_ledger(struct connection *connection, struct ledger_extent *extent,
                               struct refusal *why);

/* Always false: "nats_failing", saying "cannot ACTION" with the library's reason. */
bool connection_refuse(const char *action, natsStatus status, struct refusal *why);

#endif
