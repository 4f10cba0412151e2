/* One step of a drop-in may take several slices of the loop. For a while after such a step, all
 * work on that edition goes into the scheduler's slow lane, so that no other room waits for two.
 */
#ifndef ROOMS_PACING_H
#define ROOMS_PACING_H

#include "rooms/common/hub_state.h"

/* After hub->step was taken in a match of that drop-in, be it refused or at fault. */
void pacing_note_step(struct hub *hub, const struct game *game);

static inline bool pacing_has_slow_games(const struct hub *hub) {
    return hub->slow_until_ms > hub->now_ms;
}

static inline bool pacing_is_slow(const struct hub *hub, const struct game *game) {
    return pacing_has_slow_games(hub) && game->edition &&
           rate_table_bucket(hub->rates, game->edition)->full_at_ms > hub->now_ms;
}

#endif
