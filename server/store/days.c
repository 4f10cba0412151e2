#include "store/days.h"

int64_t days_start_ms(struct db *db, int64_t day) {
    return day * DAY_MS + db_number(db,
                                    "SELECT shift_ms FROM midnights WHERE first_day <= ? ORDER BY "
                                    "first_day DESC LIMIT 1",
                                    AS_INT(day));
}

int64_t days_end_ms(struct db *db, int64_t day) {
    return days_start_ms(db, day + 1);
}

static int64_t stored_start_ms(const void *db, int64_t day) {
    return days_start_ms((struct db *)db, day);
}

int64_t days_at(struct db *db, int64_t unix_ms) {
    return calendar_day_by(stored_start_ms, db, unix_ms);
}

bool days_are_short_between(struct db *db, int64_t earlier, int64_t later) {
    int64_t between = later - earlier - 1;
    return between <= 0 ||
           db_number(db, "SELECT count(*) FROM short_days WHERE day > ? AND day < ?",
                     AS_INT(earlier), AS_INT(later)) == between;
}
