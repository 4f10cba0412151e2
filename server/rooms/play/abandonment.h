/* A match that one person began alone, and that goes unfinished, counts as lost. */
#ifndef ROOMS_ABANDONMENT_H
#define ROOMS_ABANDONMENT_H

#include "rooms/play/play.h"

/* Call it before the match is discarded; any other kind of match is passed over. `may_return`: it
 * goes with its room, which may only be resting. The store counts no match twice, and takes the
 * loss back if the match is finished after all. */
void abandonment_count(const struct play *play, bool may_return);

#endif
