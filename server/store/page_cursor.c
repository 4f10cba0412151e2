#include "store/page_cursor.h"

#include "store/operations.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_DIGITS = 18 };

static bool read_number(const char **text, int64_t *number) {
    size_t digits = strspn(*text, "0123456789");
    if (digits == 0 || digits > MAX_DIGITS || (*text)[digits] != '-')
        return false;
    *number = strtoll(*text, NULL, 10);
    *text += digits + 1;
    return true;
}

bool page_cursor_read(const char *text, struct page_cursor *cursor) {
    if (text[0] != 'a' && text[0] != 'b')
        return false;
    cursor->backward = *text++ == 'b';
    if (!read_number(&text, &cursor->key) || !read_number(&text, &cursor->at))
        return false;
    size_t length = strspn(text, "0123456789abcdefghijklmnopqrstuvwxyz");
    if (length == 0 || length >= sizeof cursor->id || text[length])
        return false;
    memcpy(cursor->id, text, length + 1);
    return true;
}

void page_cursor_write(const struct page_cursor *cursor, char text[PAGE_CURSOR_SIZE]) {
    snprintf(text, PAGE_CURSOR_SIZE, "%c%" PRId64 "-%" PRId64 "-%s", cursor->backward ? 'b' : 'a',
             cursor->key, cursor->at, cursor->id);
}

json_t *page_cursor_to_json(const struct page_cursor *cursor) {
    char text[PAGE_CURSOR_SIZE];
    page_cursor_write(cursor, text);
    return json_string(text);
}

json_t *page_cursor_refusal(void) {
    return operation_refusal("bad_field", "cursor", "\"cursor\" must come from an earlier page");
}
