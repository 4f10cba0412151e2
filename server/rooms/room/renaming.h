/* An admin's change of a player's name. Unlike a guest's own, it leaves the old name nowhere. */
#ifndef ROOMS_RENAMING_H
#define ROOMS_RENAMING_H

#include "rooms/room/room.h"

void renaming_apply(struct person *person, struct identity *renamed);
/* For a room that was in the store, with the answer of "find_players". */
void renaming_check(struct room *room, const json_t *players);

#endif
