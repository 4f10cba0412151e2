/* Brings a stored room back into memory. Rebuilding its match takes as long as the match was, so
 * a worker does that, but for short ones at a start. Before anyone is let in, the store is asked
 * who of its people was banned or deleted meanwhile, and who keeps it. `stored` is the answer of
 * "load_room".
 */
#ifndef ROOMS_WAKING_H
#define ROOMS_WAKING_H

#include "rooms/hub/client.h"

/* Both are false for a room that is damaged or has expired, and true for one that is here already.
 */
bool waking_restore_now(struct hub *hub, const json_t *stored);
bool waking_begin(struct hub *hub, const json_t *stored, struct payer payer);

/* False unless that room is being woken. The client's message is handled afresh once it is open. */
bool waking_wait_for(struct client *client, const char *code);

void waking_abandon_all(struct hub *hub);

#endif
