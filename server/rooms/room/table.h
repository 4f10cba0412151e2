/* Tells whoever opened a table how it ended, once. */
#ifndef ROOMS_TABLE_H
#define ROOMS_TABLE_H

#include "rooms/room/room.h"

/* `over` is NULL for no result. Does nothing in an ordinary room. */
void table_end(struct room *room, const char *over);

#endif
