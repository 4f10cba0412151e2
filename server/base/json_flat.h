/* A compact JSON object of a few plain words and whole numbers from 0 up, read in place. Nearly
 * every message is one, and building jansson's tree for it costs more than playing the move.
 */
#ifndef BASE_JSON_FLAT_H
#define BASE_JSON_FLAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { JSON_FLAT_MAX_FIELDS = 8 };

/* Points into the text that was read. */
struct json_word {
    const char *text;
    size_t length;
};

struct json_flat_field {
    struct json_word key;
    struct json_word word; /* Its text is NULL for a number. */
    int64_t number;        /* -1 for a word. */
};

struct json_flat {
    int count;
    struct json_flat_field fields[JSON_FLAT_MAX_FIELDS];
};

/* False for any other text, valid or not: that is for json_read_document. */
bool json_flat_read(const char *text, size_t length, struct json_flat *object);
/* NULL if it is absent. */
const struct json_flat_field *json_flat_get(const struct json_flat *object, const char *key);

static inline bool json_word_is(struct json_word word, const char *text) {
    size_t at = 0;
    while (at < word.length && word.text[at] == text[at])
        at++;
    return word.text && at == word.length && !text[at];
}

#endif
