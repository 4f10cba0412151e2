/* Players and their tokens. Their operations are in player_operations and account_operations. */
#ifndef STORE_PLAYERS_H
#define STORE_PLAYERS_H

#include "base/calendar.h"
#include "store/operations.h"

#define TOKEN_IDLE_MS (30 * DAY_MS)
enum { TOUCH_AFTER_MS = 3600 * 1000 }; /* When someone was last seen is known to within this. */
/* The columns of a player, from `players p`. */
#define PLAYER_COLUMNS                                                                             \
    "p.id AS 'player.id', p.name AS 'player.name', p.guest AS 'player.guest?',"                    \
    " p.program AS 'player.program!'"

/* The folded form of a name or address, as a JSON string to bind; NULL for none. */
json_t *players_key(const char *text);
/* Whether an account has this key as its name or its address, since a log-in takes either. */
bool players_key_is_taken(struct db *db, const json_t *key);
json_t *players_name_taken(void);
/* A refusal if `arguments` have "distinct", and their player's name looks like an account's. */
json_t *players_refuse_look_alike(struct db *db, const json_t *arguments);
/* A refusal if the player of `arguments` cannot have an account under that name. */
json_t *players_refuse_account_name(struct db *db, const json_t *arguments);
json_t *players_bad_token(void);

/* {player, created_at, role, banned} for an id or the name of an account; else NULL. */
json_t *players_find(struct db *db, const char *id_or_name);
/* The same, by name alone. */
json_t *players_find_account(struct db *db, const char *name);
/* {id, name, guest, program}, also for one who was deleted. One who is banned is "hidden". */
json_t *players_describe(struct db *db, const char *id);

void players_add_token(struct db *db, const char *player, const char *token_hash, int64_t at);
/* `kept_token_hash` may be NULL. */
void players_drop_tokens(struct db *db, const char *player, const char *kept_token_hash);
/* After a change of name, or a sign-up. */
void players_update_entries(struct db *db, const char *id);

#endif
