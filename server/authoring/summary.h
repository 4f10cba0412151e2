/* What a check says when it has found no fault. */
#ifndef AUTHORING_SUMMARY_H
#define AUTHORING_SUMMARY_H

#include "authoring/tally.h"

#include <stdio.h>

/* `warnings` are whole lines, to which it adds those about what the matches could not show. */
void summary_print(const struct game *game, const struct tally *tally, double seconds,
                   struct buffer *warnings, FILE *out);

#endif
