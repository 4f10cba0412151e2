#include "support/test_games.h"

struct registry *test_games(void) {
    static struct registry *games;
    if (!games)
        games = registry_create();
    return games;
}
