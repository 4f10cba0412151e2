#include "support/files.h"

#include "support/check.h"

#include <stdio.h>

void files_read(const char *path, struct buffer *contents) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    for (size_t count; (count = fread(buffer_reserve(contents, BUFSIZ), 1, BUFSIZ, file));)
        contents->length += count;
    fclose(file);
}
