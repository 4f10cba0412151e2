/* The moves of a check that come from the game's own `legal` and bots. Each call blames the bout
 * for what goes wrong in those, and is false if that seat has no move. */
#ifndef AUTHORING_INFORMED_H
#define AUTHORING_INFORMED_H

#include "authoring/bout.h"

/* What came of playing on from a seat's view, as the bots of `legal` do. */
struct playouts {
    int tried, ended;
    struct refusal trouble; /* The first, in a game without `imagine`. Its code is empty if none. */
};

bool informed_play_legal(struct bout *bout, int seat, struct rng *rng);
/* Adds the work that it took to `units`. */
bool informed_play_bot(struct bout *bout, int seat, enum bot_level level, struct rng *rng,
                       int64_t *units);
void informed_try_playout(struct bout *bout, int seat, struct rng *rng, struct playouts *playouts);

#endif
