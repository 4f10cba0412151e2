/* Sends `ahead` to the seated sockets that have asked for it. Nothing of this is stored. */
#ifndef ROOMS_LOOK_AHEAD_H
#define ROOMS_LOOK_AHEAD_H

#include "rooms/play/play.h"

/* After snapshots were sent, or a socket has asked, come or gone. */
void look_ahead_settle(struct play *play);
/* After a step's events, if play->look_ahead is set. `by` is a seat, or NO_SEAT. */
void look_ahead_follow_step(struct play *play, int by);
/* Before the match is destroyed. */
void look_ahead_drop(struct play *play);

#endif
