/* The format of a row of journal_log: entries back to back. Each is a byte for the length of a
 * match's id, the id, four bytes (low first) for the length of its lines, and the lines. An entry
 * with no lines says that the match's earlier entries no longer count.
 */
#ifndef STORE_LOG_ENTRY_H
#define STORE_LOG_ENTRY_H

#include "base/buffer.h"

#include <stdbool.h>

enum { LOG_ENTRY_MAX_ID_LENGTH = 63 };

struct log_entry {
    const char *match, *lines; /* Neither ends in a NUL. */
    size_t match_length, length;
};

void log_entry_write(struct buffer *out, const char *match, const char *lines, size_t length);
/* Reads the entry at `*offset`, and moves past it. False at the end, or where it is malformed. */
bool log_entry_read(const char *bytes, size_t length, size_t *offset, struct log_entry *entry);

#endif
