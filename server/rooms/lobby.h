/* The public rooms, newest first, a page at a time. A watcher is sent only its own page, and only
 * when that changes, so its traffic does not grow with the number of rooms.
 */
#ifndef ROOMS_LOBBY_H
#define ROOMS_LOBBY_H

#include "rooms/hub.h"

struct room;

struct lobby {
    struct room **rooms; /* Oldest first. */
    size_t count, capacity;
    uint64_t version;
};

/* Call after any change to a room. */
void lobby_update(struct room *room, bool listed);
void lobby_unwatch(struct client *client);

#endif
