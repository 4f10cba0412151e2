#include "base/json_write.h"

#include <math.h>

static inline void begin_value(struct buffer *out, const char *key) {
    size_t key_length = key ? strlen(key) : 0;
    char *at = buffer_reserve(out, key_length + sizeof ",\"\":");
    if (out->length && at[-1] != '{' && at[-1] != '[' && at[-1] != '\n')
        *at++ = ',';
    if (key) {
        *at++ = '"';
        at = (char *)memcpy(at, key, key_length + 1) + key_length;
        *at++ = '"';
        *at++ = ':';
    }
    out->length = (size_t)(at - out->data);
}

void json_write_object(struct buffer *out, const char *key) {
    begin_value(out, key);
    buffer_append_char(out, '{');
}

void json_write_array(struct buffer *out, const char *key) {
    begin_value(out, key);
    buffer_append_char(out, '[');
}

void json_write_int(struct buffer *out, const char *key, int64_t value) {
    begin_value(out, key);
    buffer_append_int(out, value);
}

void json_write_real(struct buffer *out, const char *key, double value) {
    begin_value(out, key);
    if (isfinite(value))
        buffer_printf(out, "%.17g", value);
    else
        buffer_append_text(out, "null");
}

void json_write_bool(struct buffer *out, const char *key, bool value) {
    begin_value(out, key);
    buffer_append_text(out, value ? "true" : "false");
}

void json_write_null(struct buffer *out, const char *key) {
    begin_value(out, key);
    buffer_append_text(out, "null");
}

void json_write_text(struct buffer *out, const char *key, const char *text) {
    if (text)
        json_write_chars(out, key, text, strlen(text));
    else
        json_write_null(out, key);
}

void json_write_chars(struct buffer *out, const char *key, const char *text, size_t length) {
    begin_value(out, key);
    buffer_append_char(out, '"');
    size_t plain_from = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte >= ' ' && byte != '"' && byte != '\\')
            continue;
        buffer_append(out, text + plain_from, i - plain_from);
        buffer_printf(out, byte < ' ' ? "\\u%04x" : "\\%c", byte);
        plain_from = i + 1;
    }
    buffer_append(out, text + plain_from, length - plain_from);
    buffer_append_char(out, '"');
}

static int append_dumped(const char *bytes, size_t count, void *out) {
    buffer_append(out, bytes, count);
    return 0;
}

void json_write_value(struct buffer *out, const char *key, const json_t *value) {
    if (!value) {
        json_write_null(out, key);
        return;
    }
    begin_value(out, key);
    json_dump_callback(value, append_dumped, out, JSON_COMPACT | JSON_ENCODE_ANY);
}

void json_write_raw(struct buffer *out, const char *key, const char *json, size_t length) {
    begin_value(out, key);
    buffer_append(out, json, length);
}
