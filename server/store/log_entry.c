#include "store/log_entry.h"

#include <assert.h>

enum { LENGTH_BYTES = 4 };

void log_entry_write(struct buffer *out, const char *match, const char *lines, size_t length) {
    size_t match_length = strlen(match);
    assert(match_length > 0 && match_length <= LOG_ENTRY_MAX_ID_LENGTH && length <= UINT32_MAX);
    buffer_append_char(out, (char)match_length);
    buffer_append(out, match, match_length);
    uint8_t encoded[LENGTH_BYTES];
    for (int i = 0; i < LENGTH_BYTES; i++)
        encoded[i] = (uint8_t)(length >> (8 * i));
    buffer_append(out, encoded, sizeof encoded);
    buffer_append(out, lines, length);
}

bool log_entry_read(const char *bytes, size_t length, size_t *offset, struct log_entry *entry) {
    if (*offset >= length)
        return false;
    const char *at = bytes + *offset;
    size_t left = length - *offset;
    size_t match_length = (uint8_t)at[0];
    size_t header = 1 + match_length + LENGTH_BYTES;
    if (match_length == 0 || match_length > LOG_ENTRY_MAX_ID_LENGTH || header > left)
        return false;
    size_t lines_length = 0;
    for (size_t i = 0; i < LENGTH_BYTES; i++)
        lines_length |= (size_t)(uint8_t)at[1 + match_length + i] << (8 * i);
    if (lines_length > left - header)
        return false;
    *entry = (struct log_entry){at + 1, at + header, match_length, lines_length};
    *offset += header + lines_length;
    return true;
}
