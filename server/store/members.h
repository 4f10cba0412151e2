/* What admins see of members, do to them, and have done. */
#ifndef STORE_MEMBERS_H
#define STORE_MEMBERS_H

#include "store/operations.h"
#include "store/slice.h"

/* `now` is the trusted time. */
void members_prune(const struct operation_context *context, int64_t now, struct slice *slice);

#endif
