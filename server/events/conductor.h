/* Keeps events moving: starts the rounds that are due, wakes the tables that nobody has come to,
 * and tells the hub when an event that it watches has changed. It keeps nothing that a crash could
 * lose. Every node of a cluster has one, and the store lets only the first start a round.
 */
#ifndef EVENTS_CONDUCTOR_H
#define EVENTS_CONDUCTOR_H

#include "rooms/hub.h"

struct conductor_ports {
    struct store_port store;
    /* This node's own, which is `store` on a single server. Only its count of commits is read: in a
     * cluster that rises with any node's write. */
    struct store_port local_store;
    struct clock_port clock;
};

struct conductor;

struct conductor *conductor_create(const struct conductor_ports *ports, struct hub *hub);
/* After the store has stopped. */
void conductor_destroy(struct conductor *conductor);
/* Call before hub_turn. Returns the steady time at which it is due again. */
int64_t conductor_turn(struct conductor *conductor);

#endif
