/* A bot that comes into a room, with a name that nobody there has. */
#ifndef ROOMS_NEW_BOT_H
#define ROOMS_NEW_BOT_H

#include "rooms/room/room.h"

/* It has no seat yet. */
struct member *new_bot_add(struct room *room, enum bot_level level);

#endif
