/* A place between two rows of a sorted list. It names a row, not an offset, so it stays right
 * across ties and while rows come and go.
 */
#ifndef STORE_PAGE_CURSOR_H
#define STORE_PAGE_CURSOR_H

#include "base/player.h"

enum { PAGE_CURSOR_SIZE = 64 };

struct page_cursor {
    bool backward; /* The page ends before this row; else it begins after it. */
    int64_t key, at;
    char id[ID_SIZE];
};

bool page_cursor_read(const char *text, struct page_cursor *cursor);
void page_cursor_write(const struct page_cursor *cursor, char text[PAGE_CURSOR_SIZE]);
json_t *page_cursor_to_json(const struct page_cursor *cursor);
/* The answer of an operation whose "cursor" does not read. */
json_t *page_cursor_refusal(void);

#endif
