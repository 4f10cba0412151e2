/* The events that this hub's sockets watch: one view of each, as the store's "event_views" gave it,
 * and the telling of each watcher. event_watch.c has the commands that make watchers. */
#ifndef ROOMS_WATCHED_EVENTS_H
#define ROOMS_WATCHED_EVENTS_H

#include "rooms/hub/client.h"

/* False if watching this event would be one too many, for the server or that client's address. */
bool watched_events_have_space(const struct client *client, const char *code, struct refusal *why);
/* Has a client that watches nothing watch this event. Its message in hand is answered once it has
 * been told of `version`, or of a later one. */
void watched_events_add(struct client *client, const char *code, int64_t version);
/* Does nothing to a client that watches none. */
void watched_events_remove(struct client *client);

#endif
