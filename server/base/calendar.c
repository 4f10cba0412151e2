#include "base/calendar.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DAY_S = 86400, DAYS_A_WEEK = 7, WEEKDAY_OF_DAY_ZERO = 3 /* Thursday */ };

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

bool calendar_find_zone(const char *typed, char *name, size_t size, struct refusal *why) {
    snprintf(name, size, "%s", typed);
    return strcmp(typed, "UTC") == 0 || refuse(why, "bad_setting", NULL, "must be UTC");
}

void calendar_use_zone(const char *name) {
    setenv("TZ", name, 1);
    tzset();
}

int64_t calendar_day_at(int64_t unix_ms) {
    return unix_ms / DAY_MS;
}

int64_t calendar_day_start_ms(int64_t day) {
    return day * DAY_MS;
}

struct span calendar_span(enum period period, int64_t day) {
    if (period == PERIOD_ALL)
        return (struct span){period, 0, INT64_MAX};
    if (period == PERIOD_DAY)
        return (struct span){period, day, (day + 1) * DAY_MS};
    if (period == PERIOD_WEEK) {
        int64_t monday = day - (day + WEEKDAY_OF_DAY_ZERO) % DAYS_A_WEEK;
        return (struct span){period, monday, (monday + DAYS_A_WEEK) * DAY_MS};
    }
    struct tm date = date_of(day);
    return (struct span){period, day - (date.tm_mday - 1),
                         day_of(date.tm_year, date.tm_mon + 1, 1) * DAY_MS};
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
