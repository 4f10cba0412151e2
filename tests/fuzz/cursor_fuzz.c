/* Cursors, dates and recovery codes: whatever reads must write back as the same value. */
#include "api/password.h"
#include "base/alloc.h"
#include "base/calendar.h"
#include "store/page_cursor.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_cursor(const char *text) {
    struct page_cursor cursor, again;
    char written[PAGE_CURSOR_SIZE];
    if (!page_cursor_read(text, &cursor))
        return;
    page_cursor_write(&cursor, written);
    if (!page_cursor_read(written, &again) || again.backward != cursor.backward ||
        again.key != cursor.key || again.at != cursor.at || strcmp(again.id, cursor.id) != 0)
        abort();
}

static void check_date(const char *text) {
    int64_t day = 0;
    if (!calendar_read_date(text, &day))
        return;
    for (enum period period = PERIOD_ALL; period < PERIOD_COUNT; period++) {
        struct span span = calendar_span(period, day);
        if (span.first_day > day || span.last_day < day)
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = alloc_zeroed(size + 1, 1), hash[TOKEN_HASH_SIZE];
    memcpy(text, data, size);
    check_cursor(text);
    check_date(text);
    secret_code_hash(text, hash);
    free(text);
    return 0;
}
