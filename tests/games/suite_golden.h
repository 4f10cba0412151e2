#ifndef TESTS_GAMES_SUITE_GOLDEN_H
#define TESTS_GAMES_SUITE_GOLDEN_H

void golden_journals_replay_to_the_same_end(void **state);

#endif
