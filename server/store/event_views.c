/* What the sockets that watch an event are told. */
#include "store/operations.h"

const struct operation event_view_operations[] = {
    {0},
};
