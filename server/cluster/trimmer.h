/* Keeps the ledger short: one node at a time takes a snapshot, on a thread, and cuts the ledger as
 * far as every living node has read. One comes at least daily, so a deleted account really goes.
 */
#ifndef CLUSTER_TRIMMER_H
#define CLUSTER_TRIMMER_H

#include "cluster/node.h"

struct trimmer *trimmer_create(struct cluster *cluster);
bool trimmer_is_busy(const struct trimmer *trimmer);
void trimmer_destroy(struct trimmer *trimmer);

#endif
