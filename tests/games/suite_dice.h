#ifndef TESTS_GAMES_SUITE_DICE_H
#define TESTS_GAMES_SUITE_DICE_H

void dice_stay_under_their_cups(void **state);

#endif
