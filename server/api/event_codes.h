/* Finding the event that a path names. An address may try only so many wrong codes, but keeps the
 * events that it has found: nobody in a hall can lock its big screen out by guessing.
 */
#ifndef API_EVENT_CODES_H
#define API_EVENT_CODES_H

#include "api/call.h"

/* Puts "code" into the call's notes, and asks `operation` with those notes as its arguments. */
void event_codes_query(struct call *call, const char *operation, call_step *next);
/* The caller's address knows the event in its notes. */
void event_codes_remember(struct call *call);

#endif
