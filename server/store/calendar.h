/* UTC days, counted from 1970, and the periods of leaderboards. */
#ifndef STORE_CALENDAR_H
#define STORE_CALENDAR_H

#include <stdbool.h>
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

/* The period that holds `day`. Weeks begin on Monday. */
struct span calendar_span(enum period period, int64_t day);
bool calendar_read_date(const char *text, int64_t *day);
void calendar_write_date(int64_t day, char date[DATE_SIZE]);

#endif
