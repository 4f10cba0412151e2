/* The figures by which a cleared board is judged besides its time: 3BV, 3BV a second, efficiency
 * (3BV a click), and whether a flag was placed. They are read from a result's `details`. A player's
 * best by each is one seek in an index of records, so a strike or a deletion needs no other work.
 */
#ifndef STORE_FIGURES_H
#define STORE_FIGURES_H

#include "store/db.h"

/* Of a row of `results`. Each is null where the result has no such field. */
#define FIGURE_COLUMNS                                                                             \
    "details ->> 'time_ms' AS time_ms, details ->> 'bbbv' AS bbbv,"                                \
    " details ->> 'bbbv_done' AS bbbv_done, details ->> 'clicks' AS clicks,"                       \
    " details ->> 'flags' AS flags"
/* Brings those to the rows of `entries e`. */
#define FIGURES_JOIN                                                                               \
    " LEFT JOIN results r ON r.match = e.match AND r.player = e.player AND r.board NOTNULL"

/* Takes FIGURE_COLUMNS off a row whose game has none. */
void figures_drop_if_absent(json_t *row);
/* Adds FIGURE_COLUMNS to a row whose "match" is a record that has them. */
void figures_add(struct db *db, json_t *row);
/* {bbbv, bbbv_per_second, efficiency, no_flag}: the record that is best by each, or null. */
json_t *figures_read_bests(struct db *db, const char *player, const char *board);
/* Whether that record is one of those. */
bool figures_is_best(struct db *db, const char *match);

#endif
