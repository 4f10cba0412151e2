/* Who is calling, and whether they may. Under `members-only` it is shut to all but accounts,
 * whatever a route's own access says, except for the short list in gate.c.
 */
#ifndef API_GATE_H
#define API_GATE_H

#include "api/call.h"

/* Whether strangers may reach a route's path, or a path outside the API, under `members-only`. */
bool gate_is_open(const char *path);
/* Whether `members-only` keeps out this call's caller, who has been looked up. */
bool gate_keeps_out(const struct call *call);
/* Refuses, before its body is parsed, a foreign page's write that has no chance. */
bool gate_check_origin(const struct http_request *request, struct refusal *why);
/* Looks the caller up if need be, and then runs the call's route or refuses it. */
void gate_enter(struct call *call, const struct http_request *request);

#endif
