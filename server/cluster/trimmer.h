/* Keeps the ledger short: one node at a time takes a snapshot, on a thread, and deletes the records
 * that every living node has read. That happens at least daily, so that a deleted account's data
 * leaves NATS too.
 */
#ifndef CLUSTER_TRIMMER_H
#define CLUSTER_TRIMMER_H

#include "cluster/shared/node.h"

struct trimmer *trimmer_create(struct cluster *cluster);
bool trimmer_is_busy(const struct trimmer *trimmer);
void trimmer_destroy(struct trimmer *trimmer);

#endif
