/* A watcher of the lobby is sent only its own page, and only when that changes, so its traffic does
 * not grow with the number of rooms.
 */
#ifndef ROOMS_LOBBY_WATCH_H
#define ROOMS_LOBBY_WATCH_H

#include "rooms/hub/client.h"

void lobby_watch_stop(struct client *client);

#endif
