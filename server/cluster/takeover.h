/* How this node comes to own a room: by claiming a new code, by taking over from a dead owner, or
 * by waking one that rests in the ledger.
 */
#ifndef CLUSTER_TAKEOVER_H
#define CLUSTER_TAKEOVER_H

#include "cluster/owned_rooms.h"

/* Answers as "claim_room" does. */
void takeover_claim(struct owned_rooms *rooms, const char *code, struct store_reply reply);
/* Finds a room, and brings it into this node's hub if no living node has it. The answer is
 * {"code", "node"}, with an "error" as well unless the room is here. */
void takeover_seek(struct owned_rooms *rooms, const char *code, struct payer payer,
                   struct store_reply reply);
/* The node that has this room, as far as is known without asking; or NULL. */
const char *takeover_known_owner(struct owned_rooms *rooms, const char *code);
void takeover_give_answers(struct owned_rooms *rooms);

/* Soon takes over the rooms that no living node has, so that they end even if no player returns. */
void takeover_sweep_soon(struct owned_rooms *rooms);

/* For owned_rooms.c. */
void takeover_room_ended(struct owned_room *room);
void seekers_free(struct seeker *list);

#endif
