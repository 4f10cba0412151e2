#include "store/members.h"

void members_prune(const struct operation_context *context, int64_t now, struct slice *slice) {
    (void)context;
    (void)now;
    (void)slice;
}

const struct operation member_operations[] = {
    {0},
};
