/* The end of a match: who won, and what it counts for. */
#ifndef ROOMS_RESULTS_H
#define ROOMS_RESULTS_H

#include "rooms/play/play.h"

/* Stores the match that has just ended, tells the listeners, and sets `ended`. */
void results_finish(struct play *play);
/* Writes the fields of `over` into an open object. */
void results_write(const struct play *play, struct buffer *out);
/* Changes how `over` names this player. */
void results_rename(struct play *play, const struct identity *player);

#endif
