/* UTC days, counted from 1970, and the periods of leaderboards. */
#ifndef BASE_CALENDAR_H
#define BASE_CALENDAR_H

#include "base/refusal.h"

#include <stdint.h>

#define DAY_MS INT64_C(86400000)

enum { DATE_SIZE = sizeof "YYYY-MM-DD" };
enum period { PERIOD_ALL, PERIOD_MONTH, PERIOD_WEEK, PERIOD_DAY, PERIOD_COUNT };

/* Ends with NULL. */
extern const char *const period_names[];

struct span {
    enum period period;
    int64_t first_day;
    int64_t ends_at_ms; /* INT64_MAX for all time. */
};

/* Writes the zone's own name. A refusal's message goes on from a setting's name. */
bool calendar_find_zone(const char *typed, char *name, size_t size, struct refusal *why);
/* Once, before any thread starts. */
void calendar_use_zone(const char *name);
/* The day that holds that moment, and a day's first moment. */
int64_t calendar_day_at(int64_t unix_ms);
int64_t calendar_day_start_ms(int64_t day);

/* The period that holds `day`. Weeks begin on Monday. */
struct span calendar_span(enum period period, int64_t day);
bool calendar_read_date(const char *text, int64_t *day);
void calendar_write_date(int64_t day, char date[DATE_SIZE]);

#endif
