/* Where the store's days begin. It goes by the table `midnights`, and never by the process's own
 * zone: so a day that is over keeps its bounds, and all nodes of a cluster agree whatever their
 * settings and their copies of tzdata. Each row says how long after midnight UTC days begin, from
 * its first_day on. With no row, they are UTC's.
 */
#ifndef STORE_DAYS_H
#define STORE_DAYS_H

#include "base/calendar.h"
#include "store/db.h"

/* The day that holds that moment. */
int64_t days_at(struct db *db, int64_t unix_ms);
/* A day's first moment, and the first one after it. They are equal if the day was skipped. */
int64_t days_start_ms(struct db *db, int64_t day);
int64_t days_end_ms(struct db *db, int64_t day);
/* Whether a change of zone cut short or skipped each day between those two. True if there is none.
 */
bool days_are_short_between(struct db *db, int64_t earlier, int64_t later);

#endif
