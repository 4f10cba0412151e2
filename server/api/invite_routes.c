/* The routes by which admins let people in. */
#include "api/call.h"

const struct route invite_routes[] = {
    {0},
};
