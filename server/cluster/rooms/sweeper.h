/* Clears up after dead nodes. It takes over the rooms that no player has come back to, so that they
 * end even so, and then has the dead nodes' logs deleted.
 */
#ifndef CLUSTER_SWEEPER_H
#define CLUSTER_SWEEPER_H

#include "cluster/rooms/owned_rooms.h"

struct sweeper *sweeper_create(struct owned_rooms *rooms);
void sweeper_destroy(struct sweeper *sweeper);
void sweeper_note_death(struct sweeper *sweeper);
void sweeper_run(struct sweeper *sweeper);

#endif
