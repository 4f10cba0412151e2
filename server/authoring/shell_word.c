#include "authoring/shell_word.h"

#include "base/text.h"

#include <ctype.h>

const char *shell_word(const char *path, struct buffer *out) {
    bool plain = true;
    for (const char *at = path; *at; at++)
        plain &= isalnum((unsigned char)*at) || strchr("/._-", *at);
    buffer_append_text(out, plain ? "" : "'");
    for (; *path; path++)
        buffer_append(out, *path == '\'' ? "'\\''" : path, *path == '\'' ? 4 : 1);
    buffer_append_text(out, plain ? "" : "'");
    buffer_text(out);
    text_make_printable(out->data);
    return out->data;
}
