/* Tells the store of unfinished tables, many in one write, and does what it answers. */
#ifndef ROOMS_TABLE_REPORTS_H
#define ROOMS_TABLE_REPORTS_H

#include "rooms/room/room.h"

/* It is written in the next turn of the loop. */
void table_reports_add(struct room *room);

#endif
