/* How this node comes to own a room: by claiming a new code, by taking over from a dead owner, or
 * by waking one that rests in the ledger. Each begins with a deed that names this node.
 */
#ifndef CLUSTER_TAKEOVER_H
#define CLUSTER_TAKEOVER_H

#include "cluster/rooms/owned_rooms.h"
#include "cluster/rooms/seekers.h"

struct takeovers *takeovers_create(struct owned_rooms *rooms);
/* Answers nobody. */
void takeovers_destroy(struct takeovers *takeovers);

/* The seeker is told this node if it has got the code, and else "". */
void takeover_claim(struct owned_rooms *rooms, struct seeker seeker);
/* Finds the seeker's room, and brings it into this node's hub if no living node has it. */
void takeover_seek(struct owned_rooms *rooms, struct seeker seeker, struct payer payer);
/* The same for nobody. */
void takeover_adopt(struct owned_rooms *rooms, const char *code);
/* The node that has this room, as far as is known without asking; or NULL. */
const char *takeover_known_owner(struct owned_rooms *rooms, const char *code);
/* The rooms that are being looked for, or are on their way here. */
size_t takeovers_count(const struct takeovers *takeovers);

/* At the top of a turn. */
void takeovers_run(struct takeovers *takeovers);

#endif
