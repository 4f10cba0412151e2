/* The codes that let a newcomer sign up. Only their hashes are stored, and one that is used up or
 * revoked is deleted.
 */
#ifndef STORE_INVITES_H
#define STORE_INVITES_H

#include "store/operations.h"
#include "store/slice.h"

bool invites_is_usable(struct db *db, const char *code_hash, int64_t at);
/* Takes one use, and notes in the player's row, which must exist by now, who invited them. False,
 * with nothing changed, if it is not usable. */
bool invites_redeem(struct db *db, const char *code_hash, const char *player_id, int64_t at);
void invites_revoke_made_by(struct db *db, const char *player_id);
/* `now` is the trusted time. */
void invites_prune(const struct operation_context *context, int64_t now, struct slice *slice);

#endif
