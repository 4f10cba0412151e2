/* A player with a long past, made in bulk. */
#ifndef TESTS_STORE_VETERAN_H
#define TESTS_STORE_VETERAN_H

#include "store/rig.h"

/* Gives a player who exists `count` solo records on a board where lower wins, a second apart before
 * `at`. Each is slower than any that the tests play one by one, so none has an entry. */
void veteran_add_records(const struct rig *rig, const char *player, const char *board, int count,
                         int64_t at);
/* Claims and wins the dailies of the `count` days up to that of `at`. A match's id is the player's,
 * a dash and how many days back it lies. */
void veteran_add_dailies(struct rig *rig, const char *player, const char *board, int count,
                         int64_t at);

#endif
