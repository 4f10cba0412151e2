#include "games/dropin/slips.h"

#include "base/alloc.h"
#include "games/dropin/declaration/locate.h"

#include <stdlib.h>

enum { MOST_SIGNS = 7 };

struct slip {
    const char *signs[MOST_SIGNS + 1];
    const char *hint;
};

/* Signs in Lua's message. */
static const struct slip ABSENT[] = {
    {{"global 'os'"}, "The sandbox has no os, and no clock: use set_timer and math.random"},
    {{"global 'io'"}, "The sandbox has no io: use print, and keep data in rules.lua"},
    {{"global 'require'", "global 'dofile'", "global 'loadfile'", "global 'package'"},
     "The sandbox loads no other file: put all of the rules in rules.lua"},
    {{"global 'load'", "global 'loadstring'", "field 'dump'"},
     "The sandbox runs no text as code: write a function"},
    {{"global 'coroutine'"}, "The sandbox has no coroutines: keep the phase in the state"},
    {{"global 'debug'", "global 'warn'", "global 'console'"}, "The sandbox has none: use print"},
    {{"global 'collectgarbage'"}, "The sandbox collects by itself: leave it out"},
    {{"global 'unpack'"}, "Write table.unpack"},
};

/* Signs in the code. */
static const struct slip FOREIGN[] = {
    {{"“", "”", "‘", "’"}, "Lua needs straight quotes, not curly ones"},
    {{"!="}, "Lua writes != as ~="},
    {{"==="}, "Lua writes === as =="},
    {{"&&", "||", "!"}, "Lua writes &&, || and ! as and, or and not"},
    {{"+=", "-=", "*=", "/=", "%=", "..=", "++"}, "Lua has no += or the like: write x = x + 1"},
    {{"//", "/*"}, "If that is meant as a comment: Lua's begin with --, and // divides"},
};

static const char *find_hint(const char *message, const char *source) {
    for (size_t i = 0; i < COUNT_OF(ABSENT); i++)
        for (const char *const *sign = ABSENT[i].signs; *sign; sign++)
            if (strstr(message, *sign))
                return ABSENT[i].hint;
    /* `x = 1 // note` parses, as a division by a global. */
    const char *place = strchr(message, ':');
    if (!place || !(strstr(message, " near ") || strstr(message, "arithmetic on a nil value (g")))
        return NULL;
    /* Lua may stumble only at the next line's first word. */
    int last = (int)strtol(place + 1, NULL, 10);
    for (int line = last; line >= last - 1; line--)
        for (size_t i = 0; i < COUNT_OF(FOREIGN); i++)
            if (locate_any_in_line(source, line, FOREIGN[i].signs))
                return FOREIGN[i].hint;
    return NULL;
}

void slips_explain(struct refusal *fault, const char *source) {
    const struct refusal plain = *fault;
    const char *hint = find_hint(plain.message, source);
    if (hint)
        refusal_set(fault, plain.code, NULL, "%s. %s", plain.message, hint);
}
