/* Writes rooms whole to this node's log, a little with each commit: one that moves there, and all
 * of them for a checkpoint, after which the records before it are trimmed.
 */
#ifndef CLUSTER_DRAFTS_H
#define CLUSTER_DRAFTS_H

#include "cluster/rooms/owned_rooms.h"

struct drafts *drafts_create(struct owned_rooms *rooms);
void drafts_destroy(struct drafts *drafts);

void drafts_move_to_log(struct owned_room *room);
/* For a new room, whose deed names this node's log already. */
void drafts_add_empty(struct owned_room *room);
/* Before the log is flushed. */
void drafts_run(struct drafts *drafts);

#endif
