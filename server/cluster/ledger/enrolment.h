/* Makes a data folder a replica of the cluster, before the server starts. It blocks. */
#ifndef CLUSTER_ENROLMENT_H
#define CLUSTER_ENROLMENT_H

#include "cluster/nats/connection.h"
#include "cluster/shared/node.h"

/* Sets the cluster's id, and the position in the ledger that the folder has reached. */
bool enrolment_run(struct cluster *cluster, struct nats_connection *connection,
                   struct refusal *why);

#endif
