/* How the routes under /api/admin write. */
#ifndef API_ADMIN_WRITES_H
#define API_ADMIN_WRITES_H

#include "api/call.h"
#include "base/admin_act.h"

/* As call_write, but stored as an act of the caller. `next` calls one of the two below. */
void admin_write(struct call *call, struct admin_act act, const char *operation, json_t *arguments,
                 call_step *next);
/* Both write that act to the server's log, and then do as call_answer and call_confirm. */
void admin_answer(struct call *call, int status, json_t *body);
call_step admin_confirm;

#endif
