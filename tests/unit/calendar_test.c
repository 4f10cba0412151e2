/* Where days begin, checked against what the C library shows on each zone's clocks. */
#include "base/alloc.h"
#include "store/checks.h"

#include <time.h>

#define HOUR_MS INT64_C(3600000)

static int64_t day_of(const char *date) {
    int64_t day = 0;
    assert_true(calendar_read_date(date, &day));
    return day;
}

static int64_t day_on_the_clocks(int64_t unix_ms) {
    time_t seconds = (time_t)(unix_ms / 1000);
    struct tm local;
    localtime_r(&seconds, &local);
    return (seconds + local.tm_gmtoff) / 86400;
}

static void check_zone(const char *zone) {
    char name[80];
    struct refusal why;
    assert_true(calendar_find_zone(zone, name, sizeof name, &why));
    assert_string_equal(name, zone);
    calendar_use_zone(zone);
    for (int64_t day = day_of("2026-01-01"); day < day_of("2027-01-01"); day++) {
        int64_t start = calendar_day_start_ms(day);
        assert_int_equal(day_on_the_clocks(start), day);
        assert_int_equal(day_on_the_clocks(start - 1), day - 1);
        assert_int_equal(day_on_the_clocks(start - HOUR_MS), day - 1);
        assert_int_equal(calendar_day_at(start), day);
        assert_int_equal(calendar_day_at(start - 1), day - 1);
    }
}

static void test_a_day_begins_when_its_date_first_shows_in_every_zone(void **state) {
    (void)state;
    FILE *table = fopen("/usr/share/zoneinfo/zone1970.tab", "r");
    assert_non_null(table);
    char line[512], zone[80];
    int count = 0;
    while (fgets(line, sizeof line, table)) {
        if (line[0] != '#' && sscanf(line, "%*s %*s %79s", zone) == 1) {
            check_zone(zone);
            count++;
        }
    }
    fclose(table);
    assert_true(count > 300);
}

static void test_odd_days_have_their_lengths(void **state) {
    (void)state;
    static const struct {
        const char *zone, *date;
        int starts_minutes, lasts_minutes; /* From midnight UTC. */
    } days[] = {
        {"Asia/Seoul", "2026-03-08", -9 * 60, 24 * 60},
        {"America/New_York", "2026-03-08", 5 * 60, 23 * 60},
        {"America/New_York", "2026-11-01", 4 * 60, 25 * 60},
        {"America/Santiago", "2026-09-06", 4 * 60, 23 * 60}, /* No midnight. */
        {"America/Santiago", "2026-04-04", 3 * 60, 25 * 60}, /* Its last hour comes twice. */
        {"America/Havana", "2026-11-01", 4 * 60, 25 * 60},   /* Two midnights. */
        {"Australia/Lord_Howe", "2026-10-04", -630, 1410},
        {"Pacific/Apia", "2011-12-30", 10 * 60, 0},
    };
    for (size_t i = 0; i < COUNT_OF(days); i++) {
        calendar_use_zone(days[i].zone);
        int64_t day = day_of(days[i].date), start = calendar_day_start_ms(day);
        assert_int_equal((start - day * DAY_MS) / 60000, days[i].starts_minutes);
        assert_int_equal((calendar_day_start_ms(day + 1) - start) / 60000, days[i].lasts_minutes);
    }
}

static void test_the_list_of_midnights_gives_the_same_days(void **state) {
    (void)state;
    static const char *const zones[] = {"Asia/Seoul",        "America/Santiago", "America/Havana",
                                        "Africa/Casablanca", "Asia/Gaza",        "Pacific/Apia"};
    for (size_t i = 0; i < COUNT_OF(zones); i++) {
        calendar_use_zone(zones[i]);
        json_t *midnights = calendar_midnights();
        for (int64_t day = day_of("2020-01-01"); day < day_of("2035-01-01"); day++)
            assert_int_equal(calendar_start_among(midnights, day), calendar_day_start_ms(day));
        int64_t far = day_of("2099-07-01");
        assert_int_equal(calendar_day_among(midnights, calendar_day_start_ms(far) - 1), far - 1);
        json_decref(midnights);
    }
}

static const char *find(const char *typed, struct refusal *why) {
    static char name[80];
    return calendar_find_zone(typed, name, sizeof name, why) ? name : "";
}

static void test_a_zone_is_found_as_people_type_it_or_refused(void **state) {
    (void)state;
    struct refusal why;
    assert_string_equal(find("asia/seoul", &why), "Asia/Seoul");
    assert_string_equal(find(" America/new york ", &why), "America/New_York");
    assert_string_equal(find("america/argentina/salta", &why), "America/Argentina/Salta");
    static const char *const unknown[] = {
        "",          "UTC+9",    "GMT+9",           "KST",         "KST-9",
        "+09:00",    "Asia",     "Asia/",           "Asia/*",      "localtime",
        "right/UTC", "zone.tab", "Asia/../Etc/UTC", ":Asia/Seoul", "/usr/share/zoneinfo/Asia/Seoul",
        "서울"};
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        assert_string_equal(find(unknown[i], &why), "");
        assert_non_null(strstr(why.message, "Asia/Seoul"));
    }
    assert_string_equal(find("paris", &why), "");
    assert_non_null(strstr(why.message, "did you mean Europe/Paris"));
}

static void test_utc_needs_no_tzdata_and_ignores_the_machines_zone(void **state) {
    (void)state;
    struct refusal why;
    setenv("TZ", "Asia/Seoul", 1);
    setenv("TZDIR", "/nonexistent", 1);
    assert_string_equal(find("Asia/Seoul", &why), "");
    assert_non_null(strstr(why.message, "install tzdata"));
    calendar_use_zone(find("utc", &why));
    assert_int_equal(calendar_day_start_ms(20000), 20000 * DAY_MS);
    json_t *midnights = calendar_midnights();
    assert_int_equal(json_array_size(midnights), 0);
    json_decref(midnights);
    unsetenv("TZDIR");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_day_begins_when_its_date_first_shows_in_every_zone),
        cmocka_unit_test(test_odd_days_have_their_lengths),
        cmocka_unit_test(test_the_list_of_midnights_gives_the_same_days),
        cmocka_unit_test(test_a_zone_is_found_as_people_type_it_or_refused),
        cmocka_unit_test(test_utc_needs_no_tzdata_and_ignores_the_machines_zone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
