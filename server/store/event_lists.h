/* Events in short: for a player, for admins, and as news. */
#ifndef STORE_EVENT_LISTS_H
#define STORE_EVENT_LISTS_H

#include "store/db.h"

/* The last that they played in and that are over. */
json_t *event_lists_profile(struct db *db, const char *player);
/* All that they joined or organise. */
json_t *event_lists_export(struct db *db, const char *player);
/* Fills in the data of "event.finished". False if it is gone, or has no winner to name. */
bool event_lists_describe_news(struct db *db, json_t *data);

#endif
