/* Handles a socket's messages one at a time and in order, and answers each once. */
#ifndef ROOMS_DISPATCH_H
#define ROOMS_DISPATCH_H

#include "rooms/client.h"

/* False, with nothing done, if the message must wait: behind others, or for its sender's turn. */
bool dispatch_now(struct client *client, const char *text, size_t length);
void dispatch_later(struct client *client, struct inbox_message message);

/* NO_MESSAGE_ID if it has none. */
int64_t dispatch_read_id(const json_t *message);
/* `ok` if `why` is NULL. */
void dispatch_answer(const struct client *client, struct outbox *outbox, int64_t id,
                     const struct refusal *why);

#endif
