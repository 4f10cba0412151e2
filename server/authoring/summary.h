/* What a check says when it has found no fault. */
#ifndef AUTHORING_SUMMARY_H
#define AUTHORING_SUMMARY_H

#include "authoring/tally.h"
#include "games/dropin/returns.h"

#include <stdio.h>

/* `warnings` are whole lines, to which it adds those about what the matches could not show. */
void summary_print(const struct game *game, const struct tally *tally, double seconds,
                   struct buffer *warnings, FILE *out);

/* `seen` is by type of move. */
void summary_warn_of_returns(const struct game *game, const struct play_returns *seen,
                             struct buffer *warnings);

#endif
