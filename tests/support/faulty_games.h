/* The games of tests/cases/faulty-games, whose rules go wrong on demand. */
#ifndef TESTS_SUPPORT_FAULTY_GAMES_H
#define TESTS_SUPPORT_FAULTY_GAMES_H

/* Adds them to test_games(). */
void faulty_games_offer(void);
/* Adds any other. */
void faulty_games_offer_folder(const char *path);

#endif
