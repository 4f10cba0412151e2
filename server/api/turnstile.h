/* For answers that take megabytes to make: only a few are made at once, and the calls that wait for
 * one hold nothing. Addresses are served in turn.
 */
#ifndef API_TURNSTILE_H
#define API_TURNSTILE_H

#include "api/call.h"

/* `next` runs, with no answer, when the call's turn has come. That lasts until it is answered. */
void turnstile_enter(struct turnstile *turnstile, struct call *call, call_step *next);
/* Ends the call's turn, and runs `next` in a later one. */
void turnstile_rejoin(struct call *call, call_step *next);
/* For a call that is `on_trial` and turns out to have a large answer: ends its turn, and runs
 * `again` in a later one. */
void turnstile_send_back(struct call *call, call_step *again);
/* At api->turnstiles_due_ms: lets back in the calls that wait for their address to read. */
void turnstiles_retry(struct api *api);

#endif
