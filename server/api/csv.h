/* A page of a leaderboard, for a spreadsheet. */
#ifndef API_CSV_H
#define API_CSV_H

#include "base/buffer.h"

#include <jansson.h>

void csv_write_leaderboard(const json_t *rows, struct buffer *out);

#endif
