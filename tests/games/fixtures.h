/* Every game's fixture, and what a client does with a view. */
#ifndef TESTS_GAMES_FIXTURES_H
#define TESTS_GAMES_FIXTURES_H

#include "games/fixture.h"
#include "match/match.h"

/* Fails the test for a game that has none. */
const struct game_fixture *fixtures_find(const struct game *game);
/* Applies a diff, as docs/protocol.md and the game's own page say. */
void fixtures_fold(const struct game *game, json_t *view, const json_t *diff);
/* A random move as the message that a client would send. */
json_t *fixtures_random_message(const struct game *game, const json_t *view, int seat,
                                struct rng *rng);

json_t *fixtures_view(const struct match *match, int viewer);
bool fixtures_equal_but_for_clocks(const json_t *one, const json_t *other);
void fixtures_assert_same_view(const json_t *one, const json_t *other, const char *what);

#endif
