/* Changing what a room plays: by the host's choice, or to make seats for friends. */
#ifndef ROOMS_SETUP_H
#define ROOMS_SETUP_H

#include "rooms/room/room.h"

/* Takes the choice. */
void setup_adopt(struct room *room, struct game_choice choice, bool at_once);
/* With `on_arrival`, nothing changes until a second person wants a seat. */
bool setup_invite(struct room *room, bool on_arrival, struct refusal *why);
/* Makes the seats that were promised, once that person is here. */
void setup_settle(struct room *room);

#endif
