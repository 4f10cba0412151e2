#include "store/leaderboard_csv.h"

#include "base/json_read.h"
#include "store/csv.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

/* A record of 0.1.0 does not say whether it had flags, so that cell stays empty. */
static void write_figures(const json_t *row, struct buffer *out) {
    int64_t bbbv = json_int_at(row, "bbbv"), clicks = json_int_at(row, "clicks");
    int64_t time_ms = json_int_at(row, "time_ms");
    const json_t *flags = json_object_get(row, "flags");
    buffer_printf(out, ",%" PRId64 ",", bbbv);
    if (time_ms > 0)
        buffer_printf(out, "%.2f", round((double)bbbv * 100000 / (double)time_ms) / 100);
    buffer_append_char(out, ',');
    if (clicks > 0)
        buffer_printf(out, "%.0f%%", round((double)bbbv * 100 / (double)clicks));
    buffer_append_char(out, ',');
    if (json_is_integer(flags))
        buffer_append_text(out, json_integer_value(flags) == 0 ? "true" : "false");
}

void leaderboard_csv_write(const json_t *rows, bool for_spreadsheet, struct buffer *out) {
    bool has_figures = for_spreadsheet && json_object_get(json_array_get(rows, 0), "bbbv");
    buffer_printf(out, "%srank,name,guest,score,match,at%s\r\n",
                  for_spreadsheet ? CSV_BYTE_ORDER_MARK : "",
                  has_figures ? ",3BV,3BV/s,efficiency,no_flag" : "");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *player = json_object_get(row, "player");
        time_t seconds = (time_t)(json_int_at(row, "at") / 1000);
        char at[32];
        strftime(at, sizeof at, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&seconds, &(struct tm){0}));
        buffer_printf(out, "%" PRId64 ",", json_int_at(row, "rank"));
        csv_write_text(json_text_at(player, "name"), for_spreadsheet, out);
        buffer_printf(out, ",%s,%" PRId64 ",%s,%s",
                      json_bool_at(player, "guest") ? "true" : "false", json_int_at(row, "score"),
                      json_text_at(row, "match"), at);
        if (has_figures)
            write_figures(row, out);
        buffer_append_text(out, "\r\n");
    }
}
