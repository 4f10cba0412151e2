/* Hands what is committed to the sockets. One change to a large room can be tens of megabytes for
 * its members, so past a turn's allowance large messages wait, each socket's in order, and go out
 * as tasks at their readers' charge. Everyone else's messages pass them.
 */
#ifndef ROOMS_DELIVERY_H
#define ROOMS_DELIVERY_H

#include "rooms/hub/client.h"

void delivery_begin_turn(struct hub *hub);
/* Delivers all in the outbox that is committed. */
void delivery_release(struct hub *hub);
/* Forgets what still waits for this client. */
void delivery_cancel(struct client *client);

#endif
