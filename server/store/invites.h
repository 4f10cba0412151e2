/* The codes that let a newcomer sign up. */
#ifndef STORE_INVITES_H
#define STORE_INVITES_H

#include "store/operations.h"
#include "store/slice.h"

/* `now` is the trusted time. */
void invites_prune(const struct operation_context *context, int64_t now, struct slice *slice);

#endif
