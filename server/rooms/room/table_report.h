/* What the store is told of a table that has no result. */
#ifndef ROOMS_TABLE_REPORT_H
#define ROOMS_TABLE_REPORT_H

#include "rooms/room/room.h"

/* One of the "tables" of "report_tables". */
json_t *table_report_describe(const struct room *room);
/* Takes `reports`. `answered` may be NULL. */
void table_report_write(struct hub *hub, json_t *reports,
                        void (*answered)(void *hub, uint64_t id, const json_t *answer));
/* Says that it will have none. `room` is NULL for a table that is nowhere any more. */
void table_report_void(struct hub *hub, const char *code, const struct room *room);
/* The same for one that cannot open, since this server lacks its game, or has other rules. */
void table_report_call_off(struct hub *hub, const char *code, const char *game);

#endif
