/* The last few addresses that each account was used from, as the keys of payer.h. Strangers'
 * guesses at its password do not count against these.
 */
#ifndef STORE_USUAL_ADDRESSES_H
#define STORE_USUAL_ADDRESSES_H

#include "store/db.h"

/* All go by the payer in an operation's `arguments`. */
void usual_addresses_note(struct db *db, const char *player, const json_t *arguments);
bool usual_addresses_have(struct db *db, const char *player, const json_t *arguments);
/* Whether it is an account, and that address is still to be noted. */
bool usual_addresses_lack(struct db *db, const char *player, const json_t *arguments);

#endif
