/* How far a match has got, as an event's big screen shows it. */
#ifndef ROOMS_PROGRESS_H
#define ROOMS_PROGRESS_H

#include "rooms/play/play.h"

/* {"done", "seats": [{"bar", "score", "out"}]}, or null with no match. */
json_t *progress_describe(const struct play *play);
/* The ids of those in the match who came to it, also if they have gone since. */
json_t *progress_list_comers(const struct play *play);
/* The ranks if it stopped now, of those comers and then of the bots. Leavers are last. */
json_t *progress_list_places(const struct play *play);

#endif
