#include "store/invites.h"

void invites_prune(const struct operation_context *context, int64_t now, struct slice *slice) {
    (void)context;
    (void)now;
    (void)slice;
}

const struct operation invite_operations[] = {
    {0},
};
