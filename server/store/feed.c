#include "store/feed.h"

void feed_prune(const struct operation_context *context, int64_t now, struct slice *slice) {
    (void)context;
    (void)now;
    (void)slice;
}

static json_t *add_to_feed(const struct operation_context *context, const json_t *arguments) {
    (void)context;
    (void)arguments;
    return NULL;
}

const struct operation feed_operations[] = {
    {"add_to_feed", OPERATION_WRITE, add_to_feed},
    {0},
};
