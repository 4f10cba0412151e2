#include "support/restore.h"

struct match *playback_restore(const struct registry *games, const char *journal, size_t length,
                               const atomic_bool *stopping) {
    struct budget budget = {PLAYBACK_WHOLE_BUDGET_MS * BUDGET_UNITS_A_MS, stopping};
    return playback_restore_within(games, journal, length, &budget);
}

struct match *playback_restore_within(const struct registry *games, const char *journal,
                                      size_t length, struct budget *budget) {
    struct playback playback;
    playback_open(games, &playback, journal, length);
    playback_run(&playback, INT64_MAX, budget);
    return playback_finish(&playback);
}
