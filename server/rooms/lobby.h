/* The public rooms, newest first, a page at a time. A watcher is sent only its own page, and only
 * when that changes, so its traffic does not grow with the number of rooms.
 */
#ifndef ROOMS_LOBBY_H
#define ROOMS_LOBBY_H

#include "rooms/hub.h"

struct game;
struct room;

/* A place in the order of rooms, which stays meaningful when its room has gone. */
struct lobby_place {
    int64_t created_at;
    char code[ROOM_CODE_SIZE];
};

struct lobby_entry {
    struct lobby_place place;
    const struct game *game;
    char *card;
    struct room *room; /* NULL for a room of another hub. */
};

struct lobby {
    struct lobby_entry *entries; /* Oldest first. */
    size_t count, capacity;
    uint64_t version;
};

/* Call after any change to a room. */
void lobby_update(struct room *room, bool listed);
void lobby_unwatch(struct client *client);
void lobby_free(struct lobby *lobby);

#endif
