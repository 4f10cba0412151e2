#include "games/career.h"

#include "base/json_read.h"
#include "games/minesweeper/mode_state.h"

/* Flags alone start no clock, and show nothing of the board. */
static bool is_begun(const struct game_state *state) {
    return ((const struct mode_state *)state)->status != STATUS_READY;
}

static bool was_avoidable(const json_t *review) {
    const char *verdict = json_text_at(json_object_get(review, "next"), "verdict");
    return strcmp(verdict, "avoidable") == 0 || strcmp(verdict, "mine") == 0;
}

const struct career minesweeper_career = {.is_begun = is_begun, .was_avoidable = was_avoidable};
