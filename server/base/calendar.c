#include "base/calendar.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DAY_S = 86400, DAYS_A_WEEK = 7, WEEKDAY_OF_DAY_ZERO = 3 /* Thursday */ };
enum { FIRST_DAY_OF_2100 = 47482 };

const char *const period_names[] = {"all", "month", "week", "day", NULL};

static struct tm date_of(int64_t day) {
    time_t seconds = (time_t)(day * DAY_S);
    struct tm date = {0};
    gmtime_r(&seconds, &date);
    return date;
}

static int64_t day_of(int years_since_1900, int month_from_0, int day_of_month) {
    struct tm date = {.tm_year = years_since_1900, .tm_mon = month_from_0, .tm_mday = day_of_month};
    return timegm(&date) / DAY_S;
}

void calendar_use_zone(const char *name) {
    /* That rule needs no file. */
    setenv("TZ", strcmp(name, "UTC") == 0 ? "UTC0" : name, 1);
    tzset();
}

static int64_t offset_s_at(int64_t unix_s) {
    time_t seconds = (time_t)unix_s;
    struct tm local = {0};
    localtime_r(&seconds, &local);
    return local.tm_gmtoff;
}

/* The first moment at which the clocks show that date. Some days have no midnight and some two,
 * where mktime's answer depends on the call before. */
int64_t calendar_day_start_ms(int64_t day) {
    int64_t midnight = day * DAY_S, early = midnight - DAY_S, offset = offset_s_at(early);
    int64_t late = midnight - offset;
    if (offset_s_at(late) == offset)
        return late * 1000;
    /* The clocks were changed before they reached midnight: find when. */
    while (late - early > 1) {
        int64_t middle = early + (late - early) / 2;
        *(offset_s_at(middle) == offset ? &early : &late) = middle;
    }
    int64_t by_new_clocks = midnight - offset_s_at(late);
    return (by_new_clocks > late ? by_new_clocks : late) * 1000;
}

int64_t calendar_day_by(calendar_start *start_ms, const void *calendar, int64_t unix_ms) {
    int64_t utc_day = unix_ms / DAY_MS, day = utc_day + 1;
    while (day >= utc_day && start_ms(calendar, day) > unix_ms)
        day--;
    return day;
}

static int64_t start_in_zone(const void *nothing, int64_t day) {
    (void)nothing;
    return calendar_day_start_ms(day);
}

int64_t calendar_day_at(int64_t unix_ms) {
    return calendar_day_by(start_in_zone, NULL, unix_ms);
}

static int64_t shift_ms_of(int64_t day) {
    return calendar_day_start_ms(day) - day * DAY_MS;
}

/* No zone changes its clocks and back within a week. */
json_t *calendar_midnights(void) {
    json_t *midnights = json_array();
    int64_t shift_ms = 0;
    for (int64_t day = 0; day < FIRST_DAY_OF_2100; day++) {
        if (shift_ms_of(day) != shift_ms) {
            shift_ms = shift_ms_of(day);
            json_array_append_new(midnights,
                                  json_pack("[II]", (json_int_t)day, (json_int_t)shift_ms));
        }
        while (day < FIRST_DAY_OF_2100 && shift_ms_of(day + DAYS_A_WEEK) == shift_ms)
            day += DAYS_A_WEEK;
    }
    return midnights;
}

int64_t calendar_start_among(const json_t *midnights, int64_t day) {
    for (size_t i = json_array_size(midnights); i > 0; i--) {
        const json_t *run = json_array_get(midnights, i - 1);
        if (json_integer_value(json_array_get(run, 0)) <= day)
            return day * DAY_MS + json_integer_value(json_array_get(run, 1));
    }
    return day * DAY_MS;
}

static int64_t start_among(const void *midnights, int64_t day) {
    return calendar_start_among(midnights, day);
}

int64_t calendar_day_among(const json_t *midnights, int64_t unix_ms) {
    return calendar_day_by(start_among, midnights, unix_ms);
}

struct span calendar_span(enum period period, int64_t day) {
    if (period == PERIOD_ALL)
        return (struct span){period, 0, INT64_MAX};
    if (period == PERIOD_DAY)
        return (struct span){period, day, day};
    if (period == PERIOD_WEEK) {
        int64_t monday = day - (day + WEEKDAY_OF_DAY_ZERO) % DAYS_A_WEEK;
        return (struct span){period, monday, monday + DAYS_A_WEEK - 1};
    }
    struct tm date = date_of(day);
    return (struct span){period, day - (date.tm_mday - 1),
                         day_of(date.tm_year, date.tm_mon + 1, 1) - 1};
}

bool calendar_read_date(const char *text, int64_t *day) {
    static const char shape[] = "9999-99-99";
    for (size_t i = 0; i < sizeof shape; i++)
        if (shape[i] == '9' ? text[i] < '0' || text[i] > '9' : text[i] != shape[i])
            return false;
    *day = day_of((int)strtol(text, NULL, 10) - 1900, (int)strtol(text + 5, NULL, 10) - 1,
                  (int)strtol(text + 8, NULL, 10));
    /* timegm would take the 30th of February for a day in March. */
    char again[DATE_SIZE];
    calendar_write_date(*day, again);
    return *day >= 0 && strcmp(again, text) == 0;
}

void calendar_write_date(int64_t day, char date[DATE_SIZE]) {
    struct tm parts = date_of(day);
    if (!strftime(date, DATE_SIZE, "%Y-%m-%d", &parts))
        date[0] = '\0';
}

json_t *calendar_date_to_json(int64_t day) {
    char date[DATE_SIZE];
    calendar_write_date(day, date);
    return json_string(date);
}
