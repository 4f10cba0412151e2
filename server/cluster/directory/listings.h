/* Which node has each room, as the bucket lists it, with the room's card for the lobby. It may be
 * out of date: a room's deed decides.
 */
#ifndef CLUSTER_LISTINGS_H
#define CLUSTER_LISTINGS_H

#include "cluster/shared/node.h"

struct listings *listings_create(struct cluster *cluster);
void listings_destroy(struct listings *listings);
/* A value of the bucket that has a "room". */
void listings_take(struct listings *listings, const json_t *value);

/* The living node that is listed as having this room, or NULL. */
const char *listings_find_owner(struct listings *listings, const char *code);
/* As hub_preview_room, for another node's room. */
bool listings_preview(const struct listings *listings, const char *code, struct buffer *out);

/* Lists a room as this node's. `card` may be NULL. */
void listings_put_room(struct listings *listings, const char *code, const struct room_card *card);
void listings_drop_room(struct listings *listings, const char *code);

#endif
