/* Walks the table that a script returns, inside a sandbox's run. The value in hand is on top of the
 * stack. What is wrong with it fails the run, with its path and line. */
#ifndef GAMES_DROPIN_DECLARATION_READER_H
#define GAMES_DROPIN_DECLARATION_READER_H

#include "games/dropin/declaration/locate.h"
#include "games/dropin/edition.h"
#include "games/dropin/sandbox/sandbox.h"

struct reader {
    lua_State *lua;
    struct edition *edition;
    struct path_step path[8];
    int depth;
    int line; /* Of the value in hand, where that is known for sure; else 0. */
};

/* Takes an entry of the table in hand. False, with nothing to leave, if there is none. */
bool reader_enter(struct reader *reader, const char *key);
void reader_enter_item(struct reader *reader, int index);
/* Fails if there is none, and then shows `example`. */
void reader_require(struct reader *reader, const char *key, const char *example);
void reader_leave(struct reader *reader);

/* The message goes on from the path: "must be ...". */
_Noreturn void reader_fail(struct reader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Fails unless the value is of that Lua type. `wanted` describes it. */
void reader_expect(struct reader *reader, int type, const char *wanted);
/* `known` ends with NULL. */
void reader_check_keys(struct reader *reader, const char *const *known);
/* The length of a table that has only the keys from 1 up. */
int reader_list_length(struct reader *reader, int most, const char *wanted);

int reader_int(struct reader *reader, int min, int max);
bool reader_bool(struct reader *reader);
/* The line at which it starts. */
int reader_function(struct reader *reader);

/* What these return is the edition's. */

/* Checks a name that goes on the wire. It is the value in hand, or that value's key. */
const char *reader_name(struct reader *reader, const char *name);
struct people_text reader_people_text(struct reader *reader, int max_characters);
/* Items 1 to `count` of the table in hand, and then NULL. */
const char *const *reader_choices(struct reader *reader, int count);

#endif
