/* The routes about the rooms that an account keeps. */
#include "api/call.h"

const struct route kept_room_routes[] = {
    {0},
};
