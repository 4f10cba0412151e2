/* How a match comes into a room, and goes. */
#ifndef ROOMS_LIFETIME_H
#define ROOMS_LIFETIME_H

#include "rooms/play/play.h"

/* What must be dealt before such a match can start. */
struct deal_request lifetime_opening_request(struct hub *hub, const struct game_choice *choice,
                                             int seats);
/* Leaves its first rows in the hub's step. `deal` may be NULL. NULL when the deal is refused. */
struct match *lifetime_create(struct hub *hub, const struct game_choice *choice, int seats,
                              int first, const json_t *deal, struct refusal *why);
/* Takes the match, for a play that has none. Fill the lineup, and then publish the step. */
void lifetime_install(struct play *play, struct match *match, const json_t *deal);
/* Gives a seat of the lineup to this player. */
struct entrant *lifetime_enter(struct play *play, int seat, struct identity *player);
/* Both forget the match, and tell no listener. The first is for a room that goes on, and the second
 * for one that closes or goes to rest. */
void lifetime_replace(struct play *play);
void lifetime_discard(struct play *play);

#endif
