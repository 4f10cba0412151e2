/* Starting a match: on the host's word, when all are ready, or when quick play has its players. */
#ifndef ROOMS_START_H
#define ROOMS_START_H

#include "rooms/play/deal.h"
#include "rooms/room/room.h"

/* A stand-in may neither end nor change a board that the owner plays alone. */
bool start_check_not_owners_board(const struct room *room, struct refusal *why);
/* Whether the host may end the match in play. */
bool start_check_may_abandon(const struct room *room, struct refusal *why);
/* Whether not even the owner may abandon the match. */
bool start_is_contested(const struct room *room);
/* Among strangers the host needs their votes. */
bool start_check_host_may(const struct room *room, struct refusal *why);
bool start_check(const struct room *room, struct refusal *why);
/* Puts the next match in place of the present one. `requester` is 0 for nobody. */
enum outcome start_request(struct room *room, socket_id requester, struct refusal *why);
/* Goes on with a start whose deal is ready. A daily one is pending once more, for the store. */
enum outcome start_take_deal(struct room *room, struct deal *deal, struct refusal *why);

/* Sets or cancels the timer of a start that nobody needs to ask for. */
void start_settle(struct room *room);
/* A start failed: it is not tried again until someone asks. */
void start_give_up(struct room *room);

#endif
