#include "support/received_codes.h"

#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

void received_codes_note(const struct refusal *why) {
    const char *path = getenv("RECEIVED_CODES_FILE");
    if (!path)
        return;
    FILE *file = fopen(path, "a");
    assert_non_null(file);
    fprintf(file, "error %s\n", why->code);
    assert_int_equal(fclose(file), 0);
}
