/* Who work is charged to: an address, and one player at it. The fair queue, the scheduler and the
 * holdings all go by this. It is a plain value, so it can cross threads and outlive a socket.
 */
#ifndef BASE_PAYER_H
#define BASE_PAYER_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* A zeroed struct is the server itself. */
struct payer {
    uint64_t address;
    uint64_t player; /* 0 for whoever at that address has not said who they are. */
};

/* Of an address's key or a player's id: the same on every node and after a restart. 0 for "". */
uint64_t payer_key(const char *text);

/* As the field "payer" of the arguments of one of the store's operations. */
void payer_write(struct payer payer, json_t *arguments);
struct payer payer_read(const json_t *arguments);

#endif
