/* A room's code, as it is made and as people type it. */
#ifndef ROOMS_ROOM_CODE_H
#define ROOMS_ROOM_CODE_H

#include "rooms/hub.h"

/* It begins with `near`, if a room's code can. */
void room_code_generate(struct rng *rng, char near, char code[ROOM_CODE_SIZE]);
/* Reads "room". */
bool room_code_read(const json_t *message, char code[ROOM_CODE_SIZE], struct refusal *why);

#endif
