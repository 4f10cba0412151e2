#include "games/minesweeper/career.h"

#include "base/json_read.h"
#include "games/minesweeper/mode_state.h"

/* Flags alone start no clock, and show nothing of the board. Practice counts for nothing. */
static bool is_begun(const struct game_state *state) {
    const struct mode_state *common = (const struct mode_state *)state;
    return common->status != STATUS_READY && !common->options.practice;
}

static bool was_avoidable(const json_t *review) {
    const char *verdict = json_text_at(json_object_get(review, "next"), "verdict");
    return strcmp(verdict, "avoidable") == 0 || strcmp(verdict, "mine") == 0;
}

const struct game_career mines_career = {.is_begun = is_begun, .was_avoidable = was_avoidable};
