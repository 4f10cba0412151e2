/* The drop-in games that this server offers, with their files. For the loop alone. */
#ifndef CATALOG_CATALOG_H
#define CATALOG_CATALOG_H

#include "games/dropin/folder.h"

struct catalog;
struct registry;

/* `games` must outlive it. */
struct catalog *catalog_create(struct registry *games);
void catalog_destroy(struct catalog *catalog);

/* Takes `game` and the contents of `folder`, and offers them in place of any with their id. A
 * refusal changes nothing. */
bool catalog_offer(struct catalog *catalog, struct game_folder *folder, struct game *game,
                   struct refusal *why);

/* The files of an offered drop-in, until it is offered anew; else NULL. `catalog` may be NULL.
 * A file's bytes stay where they are for as long as the catalog lasts. */
const struct game_folder *catalog_find(const struct catalog *catalog, const char *id);
/* The paths of those files as a new array, or NULL. */
json_t *catalog_list_files(const struct catalog *catalog, const char *id);
/* It changes whenever a game is offered. */
uint64_t catalog_version(const struct catalog *catalog);

/* loading.c */

/* The rules of a folder as a game, with the commands' names kept from its moves. Its release()
 * frees it. NULL when refused. With `prints`, their `print` writes to the log. Any thread. */
struct game *catalog_compile(const struct game_folder *folder, bool prints, struct refusal *why);

/* Offers the shipped games, and those at `path` unless that is "": a folder of games, or one game.
 * A broken game is left out, with a line in the log. Refuses a `path` that cannot be read. */
bool catalog_load(struct catalog *catalog, const char *path, struct refusal *why);

#endif
