#include "base/json_read.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>

enum {
    PARSE_FLAGS = JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL | JSON_DECODE_ANY,
    MAX_HUGE_NUMBERS = 4,
    MAX_REPARSED_BYTES = 16384, /* Each huge number costs another parse. */
    MAX_SALVAGE_TRIES = 8,
    MAX_SALVAGED_BYTES = 64
};

struct scan {
    int depth;
    bool in_string, escaped;
};

static void scan_byte(struct scan *scan, char byte) {
    if (scan->escaped)
        scan->escaped = false;
    else if (byte == '"')
        scan->in_string = !scan->in_string;
    else if (scan->in_string)
        scan->escaped = byte == '\\';
    else if (byte == '}' || byte == ']')
        scan->depth--;
    else if (byte == '{' || byte == '[')
        scan->depth++;
}

static bool nests_too_deep(const char *text, size_t length) {
    struct scan scan = {0};
    for (size_t i = 0; i < length && scan.depth <= JSON_MAX_DEPTH; i++)
        scan_byte(&scan, text[i]);
    return scan.depth > JSON_MAX_DEPTH;
}

/* jansson rejects a whole document for one number that overflows. Putting a huge but legal number
 * in its place lets the refusal name the field and carry the message's id. */
static json_t *parse_with_huge_numbers(const char *text, size_t length, json_error_t *error) {
    static const char stand_in[] = {'9', 'e', '9', '9'};
    struct buffer copy = {0};
    buffer_append(&copy, text, length);
    json_t *document = NULL;
    for (int tries = 0; !document && tries < MAX_HUGE_NUMBERS &&
                        json_error_code(error) == json_error_numeric_overflow;
         tries++) {
        size_t end = (size_t)error->position < length ? (size_t)error->position : length;
        size_t start = end;
        while (start > 0 && copy.data[start - 1] && strchr("0123456789+-.eE", copy.data[start - 1]))
            start--;
        if (end - start < sizeof stand_in)
            break;
        memset(copy.data + start, ' ', end - start);
        memcpy(copy.data + start, stand_in, sizeof stand_in);
        document = json_loadb(copy.data, length, PARSE_FLAGS, error);
    }
    buffer_free(&copy);
    return document;
}

json_t *json_read_document(const char *text, size_t length, struct refusal *why) {
    if (length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        text += 3;
        length -= 3;
    }
    if (nests_too_deep(text, length)) {
        refuse_past(why, JSON_MAX_DEPTH, "bad_json", NULL, "JSON may nest at most %d deep",
                    JSON_MAX_DEPTH);
        return NULL;
    }
    json_error_t error;
    json_t *document = json_loadb(length ? text : "", length, PARSE_FLAGS, &error);
    if (!document && length <= MAX_REPARSED_BYTES &&
        json_error_code(&error) == json_error_numeric_overflow)
        document = parse_with_huge_numbers(text, length, &error);
    if (!document) {
        refuse(why, "bad_json", NULL, "not valid JSON at byte %d: %s", error.position, error.text);
        return NULL;
    }
    if (!json_is_object(document)) {
        json_decref(document);
        refuse(why, "bad_json", NULL, "expected a JSON object");
        return NULL;
    }
    return document;
}

/* `text` starts at a key, and what follows it must be a whole field. */
static json_t *parse_int_field(const char *text, size_t length, const char *key) {
    char field[MAX_SALVAGED_BYTES + 2] = "{";
    size_t end = 0;
    while (end < length && end < MAX_SALVAGED_BYTES && text[end] != ',' && text[end] != '}')
        end++;
    if (end == length || end == MAX_SALVAGED_BYTES)
        return NULL;
    memcpy(field + 1, text, end);
    field[end + 1] = '}';
    json_t *object = json_loadb(field, end + 2, 0, NULL);
    if (json_is_integer(json_object_get(object, key)))
        return object;
    json_decref(object);
    return NULL;
}

json_t *json_salvage_int(const char *text, size_t length, const char *key) {
    struct scan scan = {0};
    size_t key_length = strlen(key);
    for (size_t i = 0, tries = 0; i + key_length + 1 < length && tries < MAX_SALVAGE_TRIES; i++) {
        if (scan.depth == 1 && !scan.in_string && text[i] == '"' &&
            memcmp(text + i + 1, key, key_length) == 0 && text[i + 1 + key_length] == '"') {
            tries++;
            json_t *object = parse_int_field(text + i, length - i, key);
            if (object)
                return object;
        }
        scan_byte(&scan, text[i]);
    }
    return NULL;
}

json_t *json_read_outline(const char *text, size_t length) {
    enum { MAX_STRING_BYTES = 4096, MAX_OUTLINE_BYTES = 16384 };
    struct scan scan = {0};
    struct buffer outline = {0};
    size_t string_start = 0;
    for (size_t i = 0; i < length; i++) {
        struct scan before = scan;
        scan_byte(&scan, text[i]);
        if ((before.depth > 1 && scan.depth > 1) || (!scan.in_string && text[i] == ' '))
            continue;
        if (!before.in_string)
            string_start = outline.length + 1;
        else if (!scan.in_string && outline.length - string_start > MAX_STRING_BYTES)
            outline.length = string_start;
        buffer_append_char(&outline, text[i]);
    }
    struct refusal why;
    json_t *object = outline.length <= MAX_OUTLINE_BYTES
                         ? json_read_document(outline.data, outline.length, &why)
                         : NULL;
    buffer_free(&outline);
    return object;
}

static const json_t *find(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static bool may_be_absent(const char *key, enum presence presence, struct refusal *why) {
    return presence == OPTIONAL || refuse(why, "missing_field", key, "\"%s\" is required", key);
}

bool json_check_int(const json_t *value, const char *field, int64_t min, int64_t max, int64_t *out,
                    struct refusal *why) {
    int64_t number = json_integer_value(value);
    if (!json_is_integer(value)) {
        double real = json_real_value(value);
        if (!json_is_real(value) || real != floor(real))
            return refuse(why, "bad_field", field, "\"%s\" must be a whole number", field);
        number = fabs(real) <= (double)JSON_MAX_SAFE_INT ? (int64_t)real
                 : real < 0                              ? INT64_MIN
                                                         : INT64_MAX;
    }
    if (number < min || number > max)
        return refuse_past(why, number < min ? min : max, "out_of_range", field,
                           "\"%s\" must be from %" PRId64 " to %" PRId64, field, min, max);
    *out = number;
    return true;
}

bool json_read_int64(const json_t *object, const char *key, enum presence presence, int64_t min,
                     int64_t max, int64_t *out, struct refusal *why) {
    const json_t *value = find(object, key);
    return value ? json_check_int(value, key, min, max, out, why)
                 : may_be_absent(key, presence, why);
}

bool json_read_int(const json_t *object, const char *key, enum presence presence, int min, int max,
                   int *out, struct refusal *why) {
    int64_t number = INT64_MIN;
    if (!json_read_int64(object, key, presence, min, max, &number, why))
        return false;
    if (number != INT64_MIN)
        *out = (int)number;
    return true;
}

bool json_read_bool(const json_t *object, const char *key, enum presence presence, bool *out,
                    struct refusal *why) {
    const json_t *value = find(object, key);
    if (!value)
        return may_be_absent(key, presence, why);
    if (!json_is_boolean(value))
        return refuse(why, "bad_field", key, "\"%s\" must be true or false", key);
    *out = json_is_true(value);
    return true;
}

bool json_read_text(const json_t *object, const char *key, enum presence presence, const char **out,
                    struct refusal *why) {
    const json_t *value = find(object, key);
    if (!value)
        return may_be_absent(key, presence, why);
    if (!json_is_string(value))
        return refuse(why, "bad_field", key, "\"%s\" must be a string", key);
    if (strlen(json_string_value(value)) != json_string_length(value))
        return refuse(why, "bad_field", key, "\"%s\" must not hold a NUL character", key);
    *out = json_string_value(value);
    return true;
}

bool json_read_object(const json_t *object, const char *key, enum presence presence,
                      const json_t **out, struct refusal *why) {
    const json_t *value = find(object, key);
    if (!value)
        return may_be_absent(key, presence, why);
    if (!json_is_object(value))
        return refuse(why, "bad_field", key, "\"%s\" must be an object", key);
    *out = value;
    return true;
}

static bool refuse_listing(struct refusal *why, const char *code, const char *key,
                           const char *complaint, const char *const *words) {
    struct buffer list = {0};
    for (size_t i = 0; words[i]; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "", words[i]);
    refuse(why, code, key, "\"%.40s\" %s: %s", key, complaint,
           list.length ? buffer_text(&list) : "(none)");
    buffer_free(&list);
    return false;
}

bool json_read_choice(const json_t *object, const char *key, enum presence presence,
                      const char *const *choices, int *out, struct refusal *why) {
    const char *text = NULL;
    if (!json_read_text(object, key, presence, &text, why))
        return false;
    if (!text)
        return true;
    for (int i = 0; choices[i]; i++) {
        if (text_is_word(text, choices[i])) {
            *out = i;
            return true;
        }
    }
    return refuse_listing(why, "bad_field", key, "must be one of", choices);
}

bool json_check_keys(const json_t *object, const char *const *known, struct refusal *why) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object, key, value) {
        size_t i = 0;
        while (known[i] && strcmp(known[i], key) != 0)
            i++;
        if (!known[i])
            return refuse_listing(why, "unknown_field", key, "is not known; the choices are",
                                  known);
    }
    return true;
}

const char *json_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

int64_t json_int_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

bool json_bool_at(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}
