/* Which of a player's recent losses were avoidable. Each verdict is a review on a worker, made once
 * and then remembered.
 */
#ifndef API_LOSSES_H
#define API_LOSSES_H

#include "api/call.h"

/* Answers the call, given the answer of "player_losses". */
call_step losses_answer;

struct verdicts *verdicts_create(void);
void verdicts_destroy(struct verdicts *verdicts);

#endif
