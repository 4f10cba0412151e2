/* A client's life, from its socket's opening to its last message. */
#ifndef ROOMS_CONNECTIONS_H
#define ROOMS_CONNECTIONS_H

#include "rooms/hub/client.h"

struct client *connections_create(struct hub *hub, socket_id socket, const char *address,
                                  const char *cookie_token);
/* Takes `player`. Returns how long it must wait, for what that player's closed sockets spent. */
int64_t connections_identify(struct client *client, struct identity *player);

/* Takes it out of its room, and handles no more of its messages. */
void connections_withdraw(struct client *client);
/* Drops it from its room at once; the socket closes after what is already in the outbox. */
void connections_close(struct client *client, enum close_code code, const char *reason);
/* Frees it, now or after its last messages. */
void connections_disconnect(struct client *client);
/* Frees one that is gone and has nothing left to say, a moment later; false for any other. */
bool connections_release_if_done(struct client *client);
void connections_destroy(struct client *client);

#endif
