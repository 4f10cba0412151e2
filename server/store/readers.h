/* The threads that run queries, each on a read-only connection, in a fair queue's order. */
#ifndef STORE_READERS_H
#define STORE_READERS_H

#include "store/requests.h"

struct readers;

/* NULL when refused. */
struct readers *readers_start(const char *path, struct mailbox *mailbox, struct refusal *why);
/* False when the queue is full and nobody has more in it; the request is then still the caller's.
 */
bool readers_submit(struct readers *readers, struct store_request *request);
/* Drops the queries that have not begun. */
void readers_stop(struct readers *readers);

#endif
