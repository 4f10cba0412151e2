#ifndef TESTS_SIMULATION_RANDOM_PLAY_H
#define TESTS_SIMULATION_RANDOM_PLAY_H

#include "support/world.h"

/* One thing happens: someone acts, time passes, a job ends, the disk commits or fails. */
void random_play_step(struct world *world);

#endif
