#include "store/kept_rooms.h"

void kept_rooms_prune(const struct operation_context *context, int64_t now, struct slice *slice) {
    (void)context;
    (void)now;
    (void)slice;
}

const struct operation kept_room_operations[] = {
    {0},
};
