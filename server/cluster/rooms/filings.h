/* Copies to the ledger what must outlast a room in play: each finished match, the room itself when
 * it goes to rest, and meanwhile a spare copy of one that is kept.
 *
 * Each waits until the room's changes so far are stored, since a node that has lost the room must
 * not put a result on a leaderboard.
 */
#ifndef CLUSTER_FILINGS_H
#define CLUSTER_FILINGS_H

#include "cluster/rooms/owned_rooms.h"

struct filings *filings_create(struct owned_rooms *rooms);
void filings_destroy(struct filings *filings);

/* Players are told nothing more until this node has applied these two. */
void filings_add_result(struct owned_room *room);
void filings_add_spare(struct owned_room *room);
/* Ends the room: the ledger gets it unless it is deleted or empty, and then it is released. */
void filings_add_ending(struct owned_room *room);

void filings_run(struct filings *filings);

#endif
