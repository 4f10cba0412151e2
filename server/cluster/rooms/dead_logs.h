/* The logs of dead nodes: each is fenced and read once, and kept for as long as rooms are taken
 * from it.
 */
#ifndef CLUSTER_DEAD_LOGS_H
#define CLUSTER_DEAD_LOGS_H

#include "cluster/rooms/log_format.h"
#include "cluster/shared/node.h"

struct dead_logs *dead_logs_create(struct cluster *cluster);
void dead_logs_destroy(struct dead_logs *logs);

/* Valid in this turn. NULL until it has been read, which this begins: ask again when
 * dead_logs_count_read has grown. A log that JetStream does not have is empty. */
const struct log_contents *dead_logs_get(struct dead_logs *logs, const char *node);
uint64_t dead_logs_count_read(const struct dead_logs *logs);

#endif
