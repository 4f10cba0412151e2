/* How a round ends, and an event. The caller saves the event. */
#ifndef STORE_EVENT_ENDINGS_H
#define STORE_EVENT_ENDINGS_H

#include "store/event.h"

/* Once its last table is over. After the last round, that ends the event. */
void event_close_round(struct db *db, struct event *event, int64_t at);
/* Between rounds: drops those that are left, and publishes the result. */
void event_end(struct db *db, struct event *event, int64_t at);
/* It is gone from view at once, and `prune` deletes its rows. Answers {code, gone}. */
json_t *event_delete(struct db *db, const char *code);

#endif
