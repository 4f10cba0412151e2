/* Text as people type it, made safe to store, compare and show. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/refusal.h"

/* Bytes that hold this many characters and a NUL. */
#define TEXT_SIZE(characters) (4 * (characters) + 1)

/* Writes `text` in NFC, with every run of white space as one space, none at the ends, and no
 * control, bidirectional or invisible characters. Refuses text that is then empty or longer than
 * `max_characters`. `out` holds TEXT_SIZE(max_characters). */
bool text_clean(const char *text, const char *field, int max_characters, char *out,
                struct refusal *why);

/* Fills `kept` with what text_clean keeps, not yet in NFC. False for invalid UTF-8. */
bool text_keep_visible(const char *text, struct buffer *kept);
/* NFC and nothing else, for passwords. Free it. NULL for invalid UTF-8, and for text that is sure
 * to have more than `max_characters`. */
char *text_normalised(const char *text, int max_characters);
/* The key under which two names count as one: NFKC, case folded, without invisible characters or
 * outer spaces. Free it. NULL for invalid UTF-8, and for text far longer than any name or address.
 */
char *text_folded(const char *text);

size_t text_count_characters(const char *text);
/* The line, from 1, on which `at` lies. */
int text_line_at(const char *text, const char *at);
/* The line of the first byte that is a NUL or not UTF-8; else 0. */
int text_find_bad_line(const char *text, size_t length);
bool text_is_blank(const char *text);
/* Whether `text` is the ASCII `word`, whatever its letter case and outer spaces. */
bool text_is_word(const char *text, const char *word);
/* Copies as much as fits, never half a character. */
void text_copy(char *out, size_t size, const char *text);
/* Turns invalid bytes and control characters into '?', for logs, terminals and error messages. */
void text_make_printable(char *text);

#endif
