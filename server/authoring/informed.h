/* The moves of a check that come from the game's own `legal` and bots. Making one blames the bout
 * for what goes wrong in those, and is false if that seat has no move. */
#ifndef AUTHORING_INFORMED_H
#define AUTHORING_INFORMED_H

#include "authoring/bout.h"
#include "authoring/tally.h"
#include "games/dropin/world.h"

/* A bot's world, and all that must outlive it. It starts zeroed, and serves a whole match: to load
 * the rules for each move would cost more than the move. */
struct visit {
    json_t *view;
    struct budget budget;
    struct world *world;
    enum world_status status;
};

void informed_close(struct visit *visit);

bool informed_play_legal(struct bout *bout, int seat, struct rng *rng, struct visit *visit);
/* Adds the work that it took to `units`. */
bool informed_play_bot(struct bout *bout, int seat, enum bot_level level, struct rng *rng,
                       int64_t *units);
/* Plays on from a seat's view, as the bots of `legal` do. What goes wrong is only noted in the
 * tally, since a real match that shows the same fault explains it better. */
void informed_try_playout(const struct bout *bout, int seat, struct rng *rng, struct tally *tally);

#endif
