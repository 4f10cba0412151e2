/* What `members-only` asks of a socket: before any other message, a `hello` as an account. */
#ifndef ROOMS_GATE_H
#define ROOMS_GATE_H

#include "rooms/hub/client.h"

/* For every message but a plain move, which only someone in a room can make. */
bool gate_check_message(const struct client *client, const json_t *message, struct refusal *why);
/* For a `hello` that names a guest, or would make one. */
bool gate_check_guest(const struct hub *hub, struct refusal *why);

#endif
