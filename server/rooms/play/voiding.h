/* The end of a match whose rules failed. It has no result, and counts for nothing. */
#ifndef ROOMS_VOIDING_H
#define ROOMS_VOIDING_H

#include "rooms/play/play.h"

/* For a match that has just become void: tells the log and the listeners, and sets `ended`. The
 * room then forgets the match, and with that the store drops its journal. */
void voiding_finish(struct play *play);

#endif
