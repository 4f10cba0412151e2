/* Who is host. The role is the owner's: the first to come, and after one who leaves the next in
 * order, unless the room is kept. While the owner is away, or does nothing though others wait, it
 * is lent to a stand-in.
 */
#ifndef ROOMS_HOST_H
#define ROOMS_HOST_H

#include "rooms/room/room.h"

/* Fills an empty role, returns a lent one, and sets the timer that lends it. */
void host_settle(struct room *room);
/* From the owner this gives the room away; from a stand-in, only the loan. */
void host_give(struct member *member);
void host_revive(struct member *member);

/* For everything that a member does on purpose. */
static inline void host_note_activity(struct member *member) {
    if (member->idle ||
        (member == member->room->host && timer_is_set(&member->room->host_handover)))
        host_revive(member);
}

#endif
