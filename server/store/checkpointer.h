/* Syncs the write-ahead log, and copies it into the database, on a thread of its own, so that
 * commits go on. No other code may run a checkpoint: see `checkpoint` in checkpointer.c.
 */
#ifndef STORE_CHECKPOINTER_H
#define STORE_CHECKPOINTER_H

#include "store/db.h"

struct checkpointer;

/* Watches the commits of `writer`, a connection to `path`. NULL when refused. */
struct checkpointer *checkpointer_start(const char *path, struct db *writer, struct refusal *why);
void checkpointer_stop(struct checkpointer *checkpointer);
/* Both on the writer's thread, between transactions. */
void checkpointer_after_commit(struct checkpointer *checkpointer);
void checkpointer_copy_now(struct checkpointer *checkpointer);

#endif
