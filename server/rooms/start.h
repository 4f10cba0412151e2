/* Starting a match: on the host's word, when all want a rematch, or when quick play has a table. */
#ifndef ROOMS_START_H
#define ROOMS_START_H

#include "rooms/room.h"

bool start_check_may_abandon(const struct room *room, struct refusal *why);
bool start_check(const struct room *room, struct refusal *why);
/* Puts the planned match in place of the present one. `deal` may be NULL. */
bool start_match(struct room *room, const json_t *deal, struct refusal *why);

/* Sets or cancels the timer of a start that nobody needs to ask for. */
void start_settle(struct room *room);
/* A start failed: it is not tried again until someone asks. */
void start_give_up(struct room *room);

#endif
