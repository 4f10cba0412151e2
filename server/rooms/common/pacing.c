#include "rooms/common/pacing.h"

/* By work and not by time, since any step is slow if the thread loses its core meanwhile. */
enum { SLOW_STEP_WORK = BUDGET_UNITS_A_MS, STAYS_SLOW_MS = 60000 };

void pacing_note_step(struct hub *hub, const struct game *game) {
    if (hub->step.events.work < SLOW_STEP_WORK)
        return;
    hub->slow_until_ms = hub->now_ms + STAYS_SLOW_MS;
    rate_table_bucket(hub->rates, game->edition)->full_at_ms = hub->slow_until_ms;
}
