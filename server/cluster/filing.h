/* What passes from a room's own subject to the ledger: finished matches, and the room at rest. */
#ifndef CLUSTER_FILING_H
#define CLUSTER_FILING_H

#include "cluster/owned_rooms.h"

/* Keeps a copy of the room's finished match, since another may start before it is stored. */
void filings_add(struct filing **list, const struct owned_room *room);
void filings_join(struct filing **list, struct filing *later);
/* Takes the list. `hold` is shared until this node has applied them. */
void filings_submit(struct filing *list, const struct owned_room *room, struct hold *hold);
void filings_free(struct filing *list);

/* Replaces the ledger's copy of an ending room: with the room if it rests, else with nothing. */
void filing_shelve(const struct owned_room *room, struct store_reply reply);

#endif
