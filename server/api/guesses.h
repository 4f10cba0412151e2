/* Slows down guesses at a password, a recovery code or an invite. Each is counted before it is
 * checked, so that guesses sent together count too, and a right one is refunded.
 */
#ifndef API_GUESSES_H
#define API_GUESSES_H

#include "api/call.h"

/* Counts against the caller's address, and then runs `next` with no answer; or refuses the call. */
void guesses_count_for_address(struct call *call, call_step *next);

/* After that, counts against the account, or refuses the call and is false. Strangers who guess at
 * a `login` share one count. An address that the account has used, as `secrets` says, has its own,
 * so they cannot lock its owner out. */
bool guesses_count_for_login(struct call *call, const char *login, const json_t *secrets);
/* Both counts, for someone who is logged in; strangers have no part in the account's. */
bool guesses_count_for_caller(struct call *call);

void guesses_refund(struct call *call);

#endif
