/* A copy of one node's database in JetStream, so that the ledger's older records can be deleted. It
 * is stored as chunks, and is valid once a manifest follows them. These calls block.
 */
#ifndef CLUSTER_SNAPSHOT_H
#define CLUSTER_SNAPSHOT_H

#include "cluster/nats/connection.h"

struct snapshot_manifest {
    uint64_t position; /* In the ledger; 0 if there is no snapshot. */
    uint64_t first_chunk, chunks;
    int64_t taken_at_s;
    char id[ID_SIZE];
};

bool snapshot_find(struct nats_connection *connection, struct snapshot_manifest *manifest,
                   struct refusal *why);
/* Copies the database in `folder`, also while the server runs, and drops older snapshots. */
bool snapshot_upload(struct nats_connection *connection, const char *folder,
                     const atomic_bool *stopping, struct snapshot_manifest *manifest,
                     struct refusal *why);
bool snapshot_download(struct nats_connection *connection, const struct snapshot_manifest *manifest,
                       const char *file, struct refusal *why);
/* Deletes the ledger's records before `position`. The one at it stays, so that a node that is too
 * far behind finds a gap and not an end. */
bool snapshot_cut_ledger(struct nats_connection *connection, uint64_t position,
                         struct refusal *why);

/* Where a snapshot lies in a data folder while it travels. Free it. */
char *snapshot_path(const char *folder);

#endif
