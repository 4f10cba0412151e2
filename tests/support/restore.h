/* Plays a whole journal again in one go. */
#ifndef SUPPORT_RESTORE_H
#define SUPPORT_RESTORE_H

#include "match/playback.h"

/* The match at the end of its journal, or NULL if that is damaged, or its rules fail on the way.
 * `stopping` may be NULL. */
struct match *playback_restore(const struct registry *games, const char *journal, size_t length,
                               const atomic_bool *stopping);
/* The same, and NULL too if the budget runs out. */
struct match *playback_restore_within(const struct registry *games, const char *journal,
                                      size_t length, struct budget *budget);

#endif
