/* What the suite over all games needs from each one. A game's fixture is tests/games/ID.c, which
 * defines `ID_fixture`; the suite fails for a registered game that has none.
 */
#ifndef TESTS_GAMES_FIXTURE_H
#define TESTS_GAMES_FIXTURE_H

#include "games/game.h"

struct game_example {
    const char *options; /* JSON; NULL after the last example. Keep the boards small. */
    int seats;
};

struct game_fixture {
    const struct game_example *examples;
    /* A move that a careless player might send: often legal, sometimes not. Within the ranges of
     * the game's table of moves. Such moves alone must soon end a match. */
    void (*random_move)(const json_t *view, int seat, struct rng *rng, struct move *move);
    /* In its place, for a drop-in, whose moves have no numbers in C: the same as a message. */
    json_t *(*random_message)(const json_t *view, int seat, struct rng *rng);
    /* Changes everything in a match in play that `viewer` may not know. The state is only viewed
     * and destroyed afterwards. NULL for a game whose only secret is its random stream, and for
     * a drop-in, whose state C cannot reach. */
    void (*change_secrets)(struct game_state *state, int viewer, struct rng *rng);
    /* Works out the figures of the game's `progress` from a spectator's view. NULL if it has none.
     */
    void (*read_progress)(const json_t *view, int seats, struct game_progress *progress);
};

#endif
