#include "store/csv.h"

#include "base/text.h"

#include <stdlib.h>

#define DIGITS "0123456789"

/* Folding also catches the full-width signs, which some spreadsheets take for the plain ones. */
static bool looks_like_formula(const char *text) {
    char *folded = text_folded(text);
    bool formula = !folded || (folded[0] && strchr("=+-@", folded[0]));
    free(folded);
    return formula;
}

/* A spreadsheet would show 007 as 7, and 3/4 as a date. */
static bool looks_like_value(const char *text) {
    return (strpbrk(text, DIGITS) && !text[strspn(text, DIGITS " .,:/%$()+-eE")]) ||
           text_is_word(text, "true") || text_is_word(text, "false");
}

void csv_write_text(const char *text, bool for_spreadsheet, struct buffer *out) {
    /* Where a spreadsheet splits at semicolons, what follows one would begin a cell. */
    bool quoted = strpbrk(text, "\",;") != NULL;
    if (quoted)
        buffer_append_char(out, '"');
    if (looks_like_formula(text) || (for_spreadsheet && looks_like_value(text)))
        buffer_append_char(out, '\'');
    for (; *text; text++) {
        buffer_append_char(out, *text);
        if (*text == '"')
            buffer_append_char(out, '"');
        else if (*text == ';' && looks_like_formula(text + 1 + strspn(text + 1, "\" ")))
            buffer_append_char(out, '\'');
    }
    if (quoted)
        buffer_append_char(out, '"');
}
