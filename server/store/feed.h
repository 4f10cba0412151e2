/* What happened, in order. */
#ifndef STORE_FEED_H
#define STORE_FEED_H

#include "store/operations.h"
#include "store/slice.h"

/* `now` is the trusted time. */
void feed_prune(const struct operation_context *context, int64_t now, struct slice *slice);

#endif
