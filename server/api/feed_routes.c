/* The route that follows finished matches. */
#include "api/call.h"

const struct route feed_routes[] = {
    {0},
};
