/* How accounts' names look (base/names.h), so that nobody takes one that passes for another's.
 * Accounts are still found by name_key alone: older ones may look alike.
 */
#ifndef STORE_NAME_LOOKS_H
#define STORE_NAME_LOOKS_H

#include "store/db.h"

/* Gives the connection the SQL function name_look(name, letter_case), for a migration. */
void name_looks_define_function(struct db *db);

void name_looks_add(struct db *db, const char *player, const char *name);
void name_looks_remove(struct db *db, const char *player, const char *name);
bool name_looks_taken(struct db *db, const char *name);

#endif
