/* Lua's values as JSON, and back, inside a sandbox's run.
 *
 * For clients, a table whose keys are exactly 1 to n, or 0 to n, is an array, and any other is an
 * object. The exact form, for bots, reads back as the same value: there only 1 to n is an array, a
 * whole number as a key is "#3", and a string key that starts with "#" gets a second one. */
#ifndef GAMES_DROPIN_VALUES_H
#define GAMES_DROPIN_VALUES_H

#include "games/dropin/bounds.h"
#include "games/dropin/sandbox/keys.h"

#include <jansson.h>

struct value_writer {
    lua_State *lua;
    struct buffer *out;
    size_t limit; /* On the length of `out`. */
    bool exact;
    int64_t time_left_ms; /* In the exact form; below 0 for none. */
    struct key path[DROPIN_MAX_VIEW_DEPTH + 1];
    int depth;
};

/* Writes the value on top of the stack, with no comma before it. */
void value_write(struct value_writer *writer);
/* Fails the run, and names the value at the writer's path. */
_Noreturn void value_fail(const struct value_writer *writer, const char *problem);
/* Fails unless a client can take this text. Returns how many of its bytes JSON escapes. */
size_t value_check_text(const struct value_writer *writer, const char *text, size_t length);

/* From the exact form. */
void value_push(lua_State *lua, const json_t *value);

#endif
