/* Moves. A game declares its moves as a table; one reader checks every message against it, so a
 * game sees only well-formed numbers and clean text, and the journal stores nothing else that a
 * client sent.
 *
 * The journal holds a move's name, its arguments in order, and a choice as its index: add fields
 * and choices at the end, and never reorder them.
 */
#ifndef GAMES_MOVE_H
#define GAMES_MOVE_H

#include "base/refusal.h"
#include "base/text.h"

#include <jansson.h>

enum { MOVE_MAX_FIELDS = 8, MOVE_MAX_ARGS = 64, MOVE_ABSENT = INT32_MIN };
enum { MOVE_MAX_TEXT = 500 }; /* The most that the text_max of one type's fields may add up to. */

struct move_field {
    const char *name; /* NULL after the last field. */
    int32_t min, max;
    const char *const *choices; /* Words instead of a range; ends with NULL. */
    bool optional;              /* MOVE_ABSENT when left out. */
    int list_max;               /* Above 0, on the last field: an array of 1 to this many. */
    int text_max; /* Above 0: text of 1 to this many characters, cleaned as chat is. */
};

struct move_type {
    const char *name; /* NULL after the last type. */
    struct move_field fields[MOVE_MAX_FIELDS];
};

struct move {
    int type;                    /* An index into the game's table. */
    int arg_count;               /* Filled in by the readers; a bot sets it only for a list. */
    int32_t args[MOVE_MAX_ARGS]; /* One a field; a list runs on to arg_count. */
    char
        text[TEXT_SIZE(MOVE_MAX_TEXT) + MOVE_MAX_FIELDS]; /* A text's argument is its place here. */
};

/* The index of the type with this name, or -1. */
int move_find_type(const struct move_type *types, const char *name);
int move_count_fields(const struct move_type *type);
/* Reads a client's message as a move of types[type]. */
bool move_read(const struct move_type *types, int type, const json_t *message, struct move *move,
               struct refusal *why);
/* The text in that field, which takes one; NULL if it was left out. */
const char *move_text(const struct move *move, int field);
/* Cleans `text` into that field of types[move->type]. Refuses one that is empty or too long. */
bool move_set_text(const struct move_type *types, struct move *move, int field, const char *text,
                   struct refusal *why);
/* The name and arguments as array elements, and back again from row[first] on. */
void move_write_row(const struct move_type *types, const struct move *move, struct buffer *out);
bool move_read_row(const struct move_type *types, const json_t *row, size_t first,
                   struct move *move);

#endif
