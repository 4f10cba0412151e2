#include "base/json_flat.h"

#include <string.h>

enum { MAX_DIGITS = 18 };

struct scanner {
    const char *at, *end;
};

static bool take(struct scanner *in, char expected) {
    bool found = in->at < in->end && *in->at == expected;
    in->at += found;
    return found;
}

/* After the opening quote: printable ASCII with no escape. */
static bool take_word(struct scanner *in, struct json_word *word) {
    const char *at = in->at;
    while (at < in->end && *at != '"' && *at >= ' ' && *at <= '~' && *at != '\\')
        at++;
    *word = (struct json_word){in->at, (size_t)(at - in->at)};
    in->at = at;
    return take(in, '"');
}

/* Whatever makes a number more than these digits is left over, and fails as a separator. */
static bool take_number(struct scanner *in, int64_t *number) {
    *number = 0;
    if (take(in, '0'))
        return true;
    for (int i = 0; i < MAX_DIGITS && in->at < in->end && *in->at >= '0' && *in->at <= '9'; i++)
        *number = *number * 10 + (*in->at++ - '0');
    return *number > 0;
}

static bool has_key(const struct json_flat *object, struct json_word key) {
    for (int i = 0; i < object->count; i++) {
        struct json_word other = object->fields[i].key;
        if (other.length == key.length && memcmp(other.text, key.text, key.length) == 0)
            return true;
    }
    return false;
}

static bool take_field(struct scanner *in, struct json_flat *object) {
    struct json_word key;
    if (object->count == JSON_FLAT_MAX_FIELDS || !take(in, '"') || !take_word(in, &key) ||
        !take(in, ':') || has_key(object, key))
        return false;
    struct json_flat_field *field = &object->fields[object->count++];
    *field = (struct json_flat_field){.key = key, .number = -1};
    return take(in, '"') ? take_word(in, &field->word) : take_number(in, &field->number);
}

bool json_flat_read(const char *text, size_t length, struct json_flat *object) {
    struct scanner in = {text, text + length};
    object->count = 0;
    if (!take(&in, '{'))
        return false;
    do {
        if (!take_field(&in, object))
            return false;
    } while (take(&in, ','));
    return take(&in, '}') && in.at == in.end;
}

const struct json_flat_field *json_flat_get(const struct json_flat *object, const char *key) {
    for (int i = 0; i < object->count; i++)
        if (json_word_is(object->fields[i].key, key))
            return &object->fields[i];
    return NULL;
}
