/* What a socket, a player and an address may do in a given time: the rooms' part of docs/limits.md.
 * With `rate-limits off`, everything is allowed.
 */
#ifndef ROOMS_ALLOWANCES_H
#define ROOMS_ALLOWANCES_H

#include "rooms/common/hub_state.h"

enum socket_rate { RATE_MESSAGES, RATE_ROOM_CHANGES, RATE_CHATS, RATE_CURSORS, SOCKET_RATE_COUNT };
enum address_rate { RATE_NEW_GUESTS = SOCKET_RATE_COUNT, RATE_NEW_ROOMS, RATE_WRONG_CODES };

/* A zeroed struct has spent nothing. */
struct socket_rates {
    struct rate_bucket buckets[SOCKET_RATE_COUNT];
};

bool allowances_take(const struct hub *hub, struct socket_rates *rates, enum socket_rate kind,
                     int count, struct refusal *why);

/* Whether the address has one left, and the taking of it. */
bool allowances_check_address(struct hub *hub, struct payer payer, enum address_rate kind,
                              struct refusal *why);
bool allowances_take_of_address(struct hub *hub, struct payer payer, enum address_rate kind,
                                struct refusal *why);

/* For a cluster, whose nodes share an allowance: one that was taken elsewhere, and how long it is
 * until the allowance is whole again. */
void allowances_charge_address(struct hub *hub, struct payer payer, enum address_rate kind);
int64_t allowances_owed_ms(struct hub *hub, struct payer payer, enum address_rate kind);
void allowances_owe_at_least(struct hub *hub, struct payer payer, enum address_rate kind,
                             int64_t owed_ms);

/* What a closed socket has spent passes to its player's next ones, so a reconnect renews nothing.
 * The second returns how long the new socket must wait, to be able to enter a room. */
void allowances_bequeath(struct hub *hub, struct payer payer, const struct socket_rates *rates);
int64_t allowances_inherit(struct hub *hub, struct payer payer, struct socket_rates *rates);

/* Charges hub->payer for bytes that the database will keep. */
void allowances_charge_stored(struct hub *hub, size_t bytes);
/* How long a payer who has stored too much must wait; 0 for the rest. */
int64_t allowances_storage_wait_ms(struct hub *hub, struct payer payer);

#endif
