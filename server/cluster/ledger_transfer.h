/* Copies from a room's own subject to the ledger what must outlast it: finished matches, the room
 * itself when it goes to rest, and meanwhile a spare copy of one that is kept.
 */
#ifndef CLUSTER_LEDGER_TRANSFER_H
#define CLUSTER_LEDGER_TRANSFER_H

#include "cluster/owned_rooms.h"

/* Keeps a copy of the room's finished match, since another may start before it is stored. */
void ledger_transfer_add_match(struct ledger_transfer **list, const struct owned_room *room);
void ledger_transfer_join(struct ledger_transfer **list, struct ledger_transfer *later);
/* Takes the list. `pending` stays pending until this node has applied all of it. */
void ledger_transfer_submit(struct ledger_transfer *list, const struct owned_room *room,
                            struct pending_write *pending);
void ledger_transfer_free(struct ledger_transfer *list);

/* Gives the ledger a copy of a room in play, without its match. */
void ledger_transfer_spare(const struct owned_room *room, struct pending_write *pending);
/* Replaces the ledger's copy of an ending room: with the room if it rests, else with nothing. */
void ledger_transfer_room(const struct owned_room *room, struct store_reply reply);

#endif
