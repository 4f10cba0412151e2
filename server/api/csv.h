/* A page of a leaderboard, as CSV. */
#ifndef API_CSV_H
#define API_CSV_H

#include "base/buffer.h"

#include <jansson.h>
#include <stdbool.h>

/* `for_spreadsheet` adds a byte order mark, and the figures that the rows have. */
void csv_write_leaderboard(const json_t *rows, bool for_spreadsheet, struct buffer *out);

#endif
