/* How the routes under /api/admin write. */
#ifndef API_ADMIN_WRITES_H
#define API_ADMIN_WRITES_H

#include "api/call.h"
#include "base/admin_act.h"

/* As call_write, but logged as an act of the caller. */
void admin_write(struct call *call, struct admin_act act, const char *operation, json_t *arguments,
                 call_step *next);

#endif
