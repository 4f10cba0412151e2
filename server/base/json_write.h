/* Appends JSON straight to a buffer: a tenth of the cost of building a json_t and dumping it.
 *
 * `key` is a literal of ours, never escaped, and NULL inside an array or at the top. Commas are
 * worked out from the last byte written. Text must be valid UTF-8.
 */
#ifndef BASE_JSON_WRITE_H
#define BASE_JSON_WRITE_H

#include "base/buffer.h"

#include <jansson.h>
#include <stdbool.h>

void json_write_object(struct buffer *out, const char *key);
void json_write_array(struct buffer *out, const char *key);

static inline void json_end_object(struct buffer *out) {
    buffer_append_char(out, '}');
}

static inline void json_end_array(struct buffer *out) {
    buffer_append_char(out, ']');
}

void json_write_int(struct buffer *out, const char *key, int64_t value);
/* With all 17 digits, so that it reads back exactly. */
void json_write_real(struct buffer *out, const char *key, double value);
void json_write_bool(struct buffer *out, const char *key, bool value);
void json_write_null(struct buffer *out, const char *key);
/* NULL is written as null, here and in json_write_value. */
void json_write_text(struct buffer *out, const char *key, const char *text);
void json_write_chars(struct buffer *out, const char *key, const char *text, size_t length);
void json_write_value(struct buffer *out, const char *key, const json_t *value);
/* Copies text that is JSON already. */
void json_write_raw(struct buffer *out, const char *key, const char *json, size_t length);

#endif
