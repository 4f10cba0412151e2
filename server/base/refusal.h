/* Why input was refused: a stable code that clients translate, and a sentence for the rest. */
#ifndef BASE_REFUSAL_H
#define BASE_REFUSAL_H

#include "base/buffer.h"

#include <stdbool.h>

struct refusal {
    char code[32];
    char field[40];    /* Empty when no one field is at fault. */
    char message[240]; /* Always valid UTF-8, whatever was formatted into it. */
    bool has_limit;
    int64_t limit;
};

void refusal_set(struct refusal *why, const char *code, const char *field, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

static inline bool refusal_verdict(void) {
    return false;
}

/* Fills `why` and is false, so that a check ends with `return refuse(...)`. `field` may be NULL.
 * Macros, so that static analysis sees the result. */
#define refuse(why, ...) (refusal_set(why, __VA_ARGS__), refusal_verdict())
/* The same, and names the bound that was passed, for a translated message. */
#define refuse_past(why, bound, ...)                                                               \
    (refusal_set(why, __VA_ARGS__), (why)->has_limit = true, (why)->limit = (bound),               \
     refusal_verdict())

/* Writes code, message, and field and limit where set, into an open JSON object. */
void refusal_write(const struct refusal *why, struct buffer *out);

#endif
