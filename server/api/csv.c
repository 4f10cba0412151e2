#include "api/csv.h"

#include "base/json_read.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

/* Folding also catches the full-width signs, which some spreadsheets take for the plain ones. */
static bool looks_like_formula(const char *text) {
    char *folded = text_folded(text);
    bool formula = !folded || (folded[0] && strchr("=+-@", folded[0]));
    free(folded);
    return formula;
}

static void write_text(const char *text, struct buffer *out) {
    /* Where a spreadsheet splits at semicolons, what follows one would begin a cell. */
    bool quoted = strpbrk(text, "\",;") != NULL;
    if (quoted)
        buffer_append_char(out, '"');
    if (looks_like_formula(text))
        buffer_append_char(out, '\'');
    for (; *text; text++) {
        buffer_append_char(out, *text);
        if (*text == '"')
            buffer_append_char(out, '"');
        else if (*text == ';' && looks_like_formula(text + 1 + strspn(text + 1, "\" ")))
            buffer_append_char(out, '\'');
    }
    if (quoted)
        buffer_append_char(out, '"');
}

void csv_write_leaderboard(const json_t *rows, struct buffer *out) {
    buffer_append_text(out, "rank,name,guest,score,match,at\r\n");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *player = json_object_get(row, "player");
        time_t seconds = (time_t)(json_int_at(row, "at") / 1000);
        char at[32];
        strftime(at, sizeof at, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&seconds, &(struct tm){0}));
        buffer_printf(out, "%" PRId64 ",", json_int_at(row, "rank"));
        write_text(json_text_at(player, "name"), out);
        buffer_printf(out, ",%s,%" PRId64 ",%s,%s\r\n",
                      json_bool_at(player, "guest") ? "true" : "false", json_int_at(row, "score"),
                      json_text_at(row, "match"), at);
    }
}
