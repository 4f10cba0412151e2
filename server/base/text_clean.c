/* text_clean stands apart because it refuses, and a refusal is itself made with text.c. */
#include "base/text.h"

#include <stdlib.h>

/* Decomposed text, as macOS types Korean, takes up to nine bytes a character. */
enum { MAX_RAW_BYTES_A_CHARACTER = 32 };

static bool refuse_too_long(const char *field, int max_characters, struct refusal *why) {
    return refuse_past(why, max_characters, "too_long", field,
                       "\"%s\" may have at most %d characters", field, max_characters);
}

bool text_clean(const char *text, const char *field, int max_characters, char *out,
                struct refusal *why) {
    if (strlen(text) > (size_t)max_characters * MAX_RAW_BYTES_A_CHARACTER)
        return refuse_too_long(field, max_characters, why);
    struct buffer kept = {0};
    bool valid = text_keep_visible(text, &kept);
    char *clean = valid ? text_normalised(buffer_text(&kept), max_characters) : NULL;
    buffer_free(&kept);
    bool accepted = false;
    if (!valid) {
        refuse(why, "bad_field", field, "\"%s\" is not valid UTF-8", field);
    } else if (clean && !*clean) {
        refuse(why, "empty_field", field, "\"%s\" must not be empty", field);
    } else if (!clean || text_count_characters(clean) > (size_t)max_characters) {
        refuse_too_long(field, max_characters, why);
    } else {
        text_copy(out, TEXT_SIZE((size_t)max_characters), clean);
        accepted = true;
    }
    free(clean);
    return accepted;
}
