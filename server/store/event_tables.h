/* An event's tables, from their first report to their result. */
#ifndef STORE_EVENT_TABLES_H
#define STORE_EVENT_TABLES_H

#include "store/event.h"

/* `finished` is the arguments of "finish_match". Scores the table that it names, if that is open.
 */
void event_tables_score_match(struct db *db, const json_t *finished);
/* Ends those of the round in play with no result, and so the round. The caller saves the event. */
void event_tables_end_all(struct db *db, struct event *event, int64_t at);

#endif
