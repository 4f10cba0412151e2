/* The one place where what was marked in a room is derived, told, saved and shown in the lobby. */
#ifndef ROOMS_FLUSH_H
#define ROOMS_FLUSH_H

#include "rooms/hub/client.h"

void flush_changed_rooms(struct hub *hub);

/* After each command, timer, task or answer that may have changed a room. */
static inline void flush(struct hub *hub) {
    if (hub->changed)
        flush_changed_rooms(hub);
}

/* Answers a client's message after the events that it caused: `ok` if `why` is NULL. */
static inline void flush_and_finish(struct client *client, const struct refusal *why) {
    flush(client->hub);
    client_finish(client, why);
}

#endif
