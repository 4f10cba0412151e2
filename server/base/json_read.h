/* Checked reading of JSON from outside. jansson's own getters truncate and guess; these refuse,
 * and name the field. An OPTIONAL field that is absent or null leaves `*out` as it was.
 */
#ifndef BASE_JSON_READ_H
#define BASE_JSON_READ_H

#include "base/refusal.h"

#include <jansson.h>

enum { JSON_MAX_DEPTH = 16 };
#define JSON_MAX_SAFE_INT INT64_C(9007199254740991)

enum presence { OPTIONAL, REQUIRED };

/* Parses one object, after a BOM if any. NULL when refused. */
json_t *json_read_document(const char *text, size_t length, struct refusal *why);

/* The integer under `key` at the top level of text that json_read_document() refused, as an object
 * with that one field. NULL if there is none. */
json_t *json_salvage_int(const char *text, size_t length, const char *key);

/* The top level of an object alone, at little cost however large it is: what is nested stands as an
 * empty array or object, and a very long string as "". NULL if that much is not valid, or has very
 * many fields. */
json_t *json_read_outline(const char *text, size_t length);

/* Checks a value that the caller has looked up, such as an array element. */
bool json_check_int(const json_t *value, const char *field, int64_t min, int64_t max, int64_t *out,
                    struct refusal *why);

bool json_read_int64(const json_t *object, const char *key, enum presence presence, int64_t min,
                     int64_t max, int64_t *out, struct refusal *why);
bool json_read_int(const json_t *object, const char *key, enum presence presence, int min, int max,
                   int *out, struct refusal *why);
bool json_read_bool(const json_t *object, const char *key, enum presence presence, bool *out,
                    struct refusal *why);
/* `*out` is borrowed from `object`. */
bool json_read_text(const json_t *object, const char *key, enum presence presence, const char **out,
                    struct refusal *why);
bool json_read_object(const json_t *object, const char *key, enum presence presence,
                      const json_t **out, struct refusal *why);
/* `*out` is an index into `choices`, which ends with NULL. Letter case and outer spaces are free.
 */
bool json_read_choice(const json_t *object, const char *key, enum presence presence,
                      const char *const *choices, int *out, struct refusal *why);
/* Refuses a key that is not in `known`, which ends with NULL. */
bool json_check_keys(const json_t *object, const char *const *known, struct refusal *why);

/* For documents that we wrote ourselves: "", 0 or false when the field is absent. */
const char *json_text_at(const json_t *object, const char *key);
int64_t json_int_at(const json_t *object, const char *key);
bool json_bool_at(const json_t *object, const char *key);

#endif
