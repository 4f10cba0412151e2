/* Whom a name means, or a list of names that was cut at its commas. */
#ifndef STORE_NAMED_PLAYERS_H
#define STORE_NAMED_PLAYERS_H

#include "store/db.h"

/* Adds to `ids` the player with this id or account name, or else the guests of that name. False if
 * there is nobody. */
bool named_players_add(struct db *db, const char *name, json_t *ids);
/* A name may hold commas itself. So parts that together are somebody's name, bare or in quotation
 * marks, mean that player; they also count singly only if each of them names somebody.
 * Gives [{name, ids}]: each name as it was typed, and whom it means, which may be nobody. */
json_t *named_players_read_list(struct db *db, const json_t *texts);

#endif
