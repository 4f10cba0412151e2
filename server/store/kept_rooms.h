/* The rooms that accounts keep. */
#ifndef STORE_KEPT_ROOMS_H
#define STORE_KEPT_ROOMS_H

#include "store/operations.h"
#include "store/slice.h"

/* `now` is the trusted time. */
void kept_rooms_prune(const struct operation_context *context, int64_t now, struct slice *slice);

#endif
