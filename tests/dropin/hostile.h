/* Rules that try to hold the server up, to get out of their sandbox, or to differ between runs. */
#ifndef TESTS_DROPIN_HOSTILE_H
#define TESTS_DROPIN_HOSTILE_H

#include "dropin/scripted.h"

/* The lines of the script at which each part stands. */
enum { HOSTILE_PLAY_LINE = 3, HOSTILE_VIEW_LINE, HOSTILE_RESULT_LINE };

struct hostile_case {
    const char *name;  /* NULL after the last case. */
    const char *fault; /* A part of the message that must end it. */
    /* Lua, each on one line. `view` and `result` run only after `play` has. */
    const char *play, *view, *result;
    /* A move that is made first, as often as `rounds` says, to build what one step could not. */
    const char *prepare;
    int rounds;
    int seats; /* 2 if left out. */
};

const struct hostile_case *hostile_cases(void);
/* Opens its match, and prepares. */
void hostile_open(struct scripted *table, const struct hostile_case *hostile);
bool hostile_play(struct scripted *table);

#endif
