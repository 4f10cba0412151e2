/* The most work that one of Lua's patterns could take on a text. Lua's matcher cannot be stopped
 * once it runs, so it is paid for beforehand. */
#ifndef GAMES_DROPIN_LIBRARY_PATTERN_COST_H
#define GAMES_DROPIN_LIBRARY_PATTERN_COST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct pattern_search {
    const char *pattern; /* Without its "^"; at most DROPIN_MAX_PATTERN_BYTES. */
    size_t pattern_length;
    const char *text; /* From where the search starts. */
    size_t text_length;
    bool anchored;
};

/* In steps of the matcher, and of this count itself. It stops counting once past `enough`. */
int64_t pattern_cost(const struct pattern_search *search, int64_t enough);

#endif
