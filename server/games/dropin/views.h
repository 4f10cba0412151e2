/* What one viewer was last shown of a match, kept as text: field by field, in order of name. */
#ifndef GAMES_DROPIN_VIEWS_H
#define GAMES_DROPIN_VIEWS_H

#include "games/dropin/sandbox/sandbox.h"

enum { VIEW_NO_TIMER = -1 };

struct view_update {
    int64_t time_left_ms; /* Or VIEW_NO_TIMER. */
    bool timer_changed;
    struct buffer draft;  /* The caller's to free. */
    struct buffer *diffs; /* Gains the fields of a diff, if the viewer has any news. */
};

/* Inside a sandbox's run: replaces `view` with the table on top of the stack. A field that has gone
 * stays, as null. A zeroed buffer is a view with no fields. */
void view_update(lua_State *lua, struct buffer *view, struct view_update *update);
/* Writes its fields into an open object. */
void view_write(const struct buffer *view, int64_t time_left_ms, struct buffer *out);

#endif
