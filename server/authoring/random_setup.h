/* The seats, options and seed of a match in a check. */
#ifndef AUTHORING_RANDOM_SETUP_H
#define AUTHORING_RANDOM_SETUP_H

#include "match/journal.h"

/* `card` is the game's, parsed. Gives the options, which `setup` borrows. */
json_t *random_setup(const struct game *game, const json_t *card, struct rng *rng,
                     struct match_setup *setup);

#endif
