/* Rows of a leaderboard, as CSV. */
#ifndef STORE_LEADERBOARD_CSV_H
#define STORE_LEADERBOARD_CSV_H

#include "base/buffer.h"

#include <jansson.h>
#include <stdbool.h>

/* `for_spreadsheet` adds a byte order mark and the figures that the rows have, and keeps a name
 * such as 007 from becoming a number. */
void leaderboard_csv_write(const json_t *rows, bool for_spreadsheet, struct buffer *out);

#endif
