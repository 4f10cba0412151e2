#include "base/refusal.h"

#include "base/json_write.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void refusal_set(struct refusal *why, const char *code, const char *field, const char *format,
                 ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->message, sizeof why->message, format, arguments);
    va_end(arguments);
    text_make_printable(why->message);
    text_copy(why->code, sizeof why->code, code);
    text_copy(why->field, sizeof why->field, field ? field : "");
    text_make_printable(why->field);
    why->has_limit = false;
}

void refusal_write(const struct refusal *why, struct buffer *out) {
    json_write_text(out, "code", why->code);
    json_write_text(out, "message", why->message);
    if (why->field[0])
        json_write_text(out, "field", why->field);
    if (why->has_limit)
        json_write_int(out, "limit", why->limit);
}
