#include "bench/load/load.h"

#include <ctype.h>
#include <stdio.h>

static struct bytes after(struct bytes message, const char *text) {
    const char *found =
        message.length ? memmem(message.data, message.length, text, strlen(text)) : NULL;
    if (!found)
        return (struct bytes){0};
    found += strlen(text);
    return (struct bytes){found, message.length - (size_t)(found - message.data)};
}

bool scan_has(struct bytes message, const char *text) {
    return after(message, text).data != NULL;
}

int64_t scan_int(struct bytes message, const char *key) {
    struct bytes rest = after(message, key);
    int64_t number = -1;
    for (size_t i = 0; i < rest.length && i < 18 && isdigit((unsigned char)rest.data[i]); i++)
        number = (i ? number * 10 : 0) + (rest.data[i] - '0');
    return number;
}

void scan_text(struct bytes message, const char *key, char *out, size_t size) {
    struct bytes rest = after(message, key);
    const char *end = rest.length ? memchr(rest.data, '"', rest.length) : NULL;
    if (end)
        snprintf(out, size, "%.*s", (int)(end - rest.data), rest.data);
}

struct diff scan_diff(struct bytes message) {
    struct bytes cells = after(message, "\"cells\":[");
    return (struct diff){.seq = scan_int(message, "\"seq\":"),
                         .by = scan_int(message, "\"by\":"),
                         .x = scan_int(cells, "["),
                         .y = scan_int(cells, ","),
                         .tick = cells.data ? -1 : scan_int(message, "\"tick\":"),
                         .text = message};
}

char scan_point(struct bytes message, int width, struct point point) {
    struct bytes rows = after(message, "\"board\":[\"");
    size_t at = (size_t)point.y * ((size_t)width + strlen("\",\"")) + (size_t)point.x;
    return at < rows.length ? rows.data[at] : '\0';
}
