/* The games that a server offers when it has no folder of its own. */
#ifndef TESTS_SUPPORT_TEST_GAMES_H
#define TESTS_SUPPORT_TEST_GAMES_H

#include "games/registry.h"

/* One for the whole program, made at the first call. */
struct registry *test_games(void);

#endif
