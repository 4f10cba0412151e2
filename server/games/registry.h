/* The games that this server offers, and the retired editions that matches still name.
 *
 * Any thread may call these, but for registry_destroy. A game lives until then, offered or not.
 */
#ifndef GAMES_REGISTRY_H
#define GAMES_REGISTRY_H

#include "games/game.h"

struct registry;

/* With the games that are written in C. */
struct registry *registry_create(void);
void registry_destroy(struct registry *registry);

/* Takes the game, which has an edition, and retires the one offered under its id. Refuses, and
 * releases it, if a game written in C has that id, or another game one of its leaderboards. */
bool registry_offer(struct registry *registry, struct game *game, struct refusal *why);
/* Takes the game as a retired one. If that edition is known, releases it and gives the known. */
const struct game *registry_remember(struct registry *registry, struct game *game);
/* Offered or retired; NULL if unknown. */
const struct game *registry_find_edition(const struct registry *registry, const char *id,
                                         const char *edition);

/* The rest see offered games alone. NULL past the last one. */
const struct game *registry_game_at(const struct registry *registry, size_t index);
json_t *registry_list_ids(const struct registry *registry);
/* Whatever its letter case; NULL if unknown. */
const struct game *registry_find_game(const struct registry *registry, const char *id);
/* The same, but an unknown one is refused. */
const struct game *registry_require_game(const struct registry *registry, const char *id,
                                         struct refusal *why);
const struct leaderboard *registry_find_board(const struct registry *registry, const char *id);

#endif
