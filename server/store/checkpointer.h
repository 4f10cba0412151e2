/* Copies the write-ahead log into the database on a thread of its own, so that commits go on. */
#ifndef STORE_CHECKPOINTER_H
#define STORE_CHECKPOINTER_H

#include "store/db.h"

struct checkpointer;

/* Takes `own`, and watches the commits of `writer`. */
struct checkpointer *checkpointer_start(struct db *own, struct db *writer);
void checkpointer_stop(struct checkpointer *checkpointer);
/* On the writer's thread, between transactions. */
void checkpointer_after_commit(struct checkpointer *checkpointer);

#endif
