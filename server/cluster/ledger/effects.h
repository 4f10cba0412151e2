/* After some writes, such as a rename, the API updates its own node's hub. This does the same on
 * the other nodes, as they apply the write.
 */
#ifndef CLUSTER_EFFECTS_H
#define CLUSTER_EFFECTS_H

#include "rooms/hub.h"

bool effects_follow(const char *operation);
/* For a write that was not refused. */
void effects_apply(struct hub *hub, const char *operation, const json_t *arguments,
                   const json_t *answer);

#endif
