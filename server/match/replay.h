/* A finished match, played again from its journal. Slow and pure: call these on a worker. */
#ifndef MATCH_REPLAY_H
#define MATCH_REPLAY_H

#include "games/registry.h"

/* One for every caller, so that their verdicts on a move agree. */
enum { REVIEW_BUDGET_MS = 1000 };
enum { REPLAY_MAX_BYTES = 16 << 20 };

/* Writes into an open object what `viewer` (a seat or VIEWER_REPLAY) saw: `state` at the start,
 * `frames` (each a diff's fields plus `at`, `step`, and `by` for a move) and `duration_ms`.
 * `step` counts the moves made so far. */
bool replay_write(const struct registry *games, const char *journal, size_t length, int viewer,
                  struct budget *budget, struct buffer *out, struct refusal *why);

/* The game's review() of the position after `step` moves, with `step` and `steps` added. A negative
 * step means the position before the last move. NULL when refused. */
json_t *replay_review(const struct registry *games, const char *journal, size_t length,
                      int64_t step, struct budget *budget, struct refusal *why);

#endif
