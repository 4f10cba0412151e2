/* Finds where a script sets a key. A table keeps no lines, so this reads the text, and may guess.
 */
#ifndef GAMES_DROPIN_DECLARATION_LOCATE_H
#define GAMES_DROPIN_DECLARATION_LOCATE_H

#include <stdbool.h>

/* One step down from the table that the script returns. */
struct path_step {
    const char *key; /* NULL for an item of a list. */
    int index;       /* From 1. */
};

/* The line of as much of the path as can be found. */
int locate_path(const char *source, const struct path_step *path, int depth);
/* Whether that line has one of `words`, which end with NULL, outside its comments and strings. */
bool locate_any_in_line(const char *source, int line, const char *const *words);

#endif
