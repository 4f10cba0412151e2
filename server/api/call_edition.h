/* The step of a route that needs the rules of a drop-in's edition, offered or not. */
#ifndef API_CALL_EDITION_H
#define API_CALL_EDITION_H

#include "api/call.h"

/* Goes on with `next` and `answer` once the registry has that edition: at once if `edition` is "".
 */
void call_with_edition(struct call *call, const char *id, const char *edition, const json_t *answer,
                       call_step *next);

#endif
