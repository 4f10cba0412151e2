/* A table of an event: a room with reserved seats, no host, and one match. This is what it keeps
 * and shows; hub/tables.c runs it. The functions that take a room need a table.
 */
#ifndef ROOMS_TABLE_H
#define ROOMS_TABLE_H

#include "rooms/room/room.h"

/* Whether a table can be made of "new_table", which is all that the store writes of one. */
bool table_check_description(const json_t *description, const struct game_terms *terms,
                             struct refusal *why);
/* Both make a table of a new room: from that description, or from what table_write stored. */
void table_lay(struct room *room, const json_t *description);
void table_read(struct room *room, const json_t *saved);
/* Both write "table" into an open object: as it is stored, and as clients get it. */
void table_write(const struct room *room, struct buffer *out);
void table_write_public(const struct room *room, struct buffer *out);

/* How much longer nobody counts as absent, because the server was. */
int64_t table_grace_ms(const struct room *room);
/* Until it starts without the absent; and until its limit, while its match is on. */
int64_t table_starts_in_ms(const struct room *room);
int64_t table_ends_in_ms(const struct room *room);

/* A seat's player is there, for the first time or again. */
void table_note_arrival(struct member *member);

#endif
