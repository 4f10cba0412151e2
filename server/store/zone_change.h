/* Moves the store's days to another time zone, which a server names as it starts.
 *
 * Once anyone has begun today's daily, today stays open, so that a change hands out no attempt. It
 * ends at the new zone's next midnight that brings a later date; if that zone's date is already
 * later, then no later than it was due to. The date goes back only if nobody has played since that
 * date began, so no board is reopened and no result changes its day.
 *
 * A day that loses hours is noted in `short_days`, and missing it breaks no streak.
 */
#ifndef STORE_ZONE_CHANGE_H
#define STORE_ZONE_CHANGE_H

#include "store/db.h"

/* `zone` is {name, midnights, at}, with the result of calendar_midnights. */
void zone_change_apply(struct db *db, const json_t *zone);

#endif
