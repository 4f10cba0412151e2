/* Handles a socket's messages one at a time and in order, and answers each once. */
#ifndef ROOMS_DISPATCH_H
#define ROOMS_DISPATCH_H

#include "rooms/hub/client.h"

/* False, with nothing done, if the message must wait: behind others, or for its sender's turn. */
bool dispatch_now(struct client *client, const char *text, size_t length);
void dispatch_later(struct client *client, struct inbox_message message);

/* Gives their turns to the clients that were answered, or told to retry, since the last call. */
void dispatch_resume(struct hub *hub);

/* NO_MESSAGE_ID if it has none. */
int64_t dispatch_read_id(const json_t *message);

#endif
