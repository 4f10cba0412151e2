/* Deletes a dead node's log, once no room's deed names it or that node. Each log is left to one
 * node. */
#ifndef CLUSTER_LOG_REMOVAL_H
#define CLUSTER_LOG_REMOVAL_H

#include "cluster/rooms/owned_rooms.h"

struct log_removal *log_removal_create(struct owned_rooms *rooms);
void log_removal_destroy(struct log_removal *removal);
/* Goes through all logs once, unless it is doing so already. */
void log_removal_begin(struct log_removal *removal);
void log_removal_run(struct log_removal *removal);

#endif
