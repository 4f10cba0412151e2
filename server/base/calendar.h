/* Days, counted from 1970, the periods of leaderboards, and where a day begins in this process's
 * time zone. The store keeps its own record of that, through changes of zone: see store/days.h.
 */
#ifndef BASE_CALENDAR_H
#define BASE_CALENDAR_H

#include "base/refusal.h"

#include <jansson.h>
#include <stdint.h>

#define DAY_MS INT64_C(86400000)

enum { DATE_SIZE = sizeof "YYYY-MM-DD" };
enum period { PERIOD_ALL, PERIOD_MONTH, PERIOD_WEEK, PERIOD_DAY, PERIOD_COUNT };

/* Ends with NULL. */
extern const char *const period_names[];

struct span {
    enum period period;
    int64_t first_day, last_day; /* 0 and INT64_MAX for all time. */
};

/* Writes the zone's own name. A refusal's message goes on from a setting's name. */
bool calendar_find_zone(const char *typed, char *name, size_t size, struct refusal *why);
/* Once, before any thread starts. */
void calendar_use_zone(const char *name);
/* The day that holds that moment, and a day's first moment. */
int64_t calendar_day_at(int64_t unix_ms);
int64_t calendar_day_start_ms(int64_t day);

/* The zone up to the year 2100, as [[first_day, shift_ms], ...]: from that day on, days begin so
 * long after midnight UTC. Empty for UTC. */
json_t *calendar_midnights(void);
/* As the two above, for the zone that `midnights` describes. */
int64_t calendar_day_among(const json_t *midnights, int64_t unix_ms);
int64_t calendar_start_among(const json_t *midnights, int64_t day);

/* The last day that has begun at that moment, in any calendar whose days begin within a day of
 * midnight UTC. */
typedef int64_t calendar_start(const void *calendar, int64_t day);
int64_t calendar_day_by(calendar_start *start_ms, const void *calendar, int64_t unix_ms);

/* The period that holds `day`. Weeks begin on Monday. */
struct span calendar_span(enum period period, int64_t day);
bool calendar_read_date(const char *text, int64_t *day);
void calendar_write_date(int64_t day, char date[DATE_SIZE]);
json_t *calendar_date_to_json(int64_t day);

#endif
