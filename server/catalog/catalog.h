/* The drop-in games that this server offers, with their files. For the loop alone. */
#ifndef CATALOG_CATALOG_H
#define CATALOG_CATALOG_H

#include "games/dropin/folder.h"

struct catalog;
struct registry;

/* The rules of a folder as a game, with the commands' names kept from its moves. Its release()
 * frees it. NULL when refused. With `prints`, their `print` writes to the log. Any thread. */
struct game *catalog_compile(const struct game_folder *folder, bool prints, struct refusal *why);

/* Offers the shipped games in `games`, which must outlive the catalog, and those at `path` unless
 * that is "": a folder of games, or one game. A broken game is left out, with a line in the log.
 * NULL if `path` cannot be read. */
struct catalog *catalog_create(struct registry *games, const char *path, struct refusal *why);
void catalog_destroy(struct catalog *catalog);

/* Takes `game` and the contents of `folder`, and offers them in place of any with their id. A
 * refusal changes nothing. */
bool catalog_offer(struct catalog *catalog, struct game_folder *folder, struct game *game,
                   struct refusal *why);

/* The files of an offered drop-in, until it is offered anew; else NULL. `catalog` may be NULL. */
const struct game_folder *catalog_find(const struct catalog *catalog, const char *id);

#endif
