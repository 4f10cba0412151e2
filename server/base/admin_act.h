/* Something that an admin does. A write that carries one is logged with it, in the same commit. */
#ifndef BASE_ADMIN_ACT_H
#define BASE_ADMIN_ACT_H

#include <jansson.h>

/* Any but `kind` may be NULL. */
struct admin_act {
    const char *kind;                /* Such as "ban". */
    const char *admin;               /* A player's id; NULL for the command line. */
    const char *player;              /* To whom it is done. */
    const char *subject;             /* Or to what: a match's id, a code or an invite's id. */
    const char *old_name, *new_name; /* The player's own, or theirs at the sign-on proxy. */
};

/* Puts it into a write's `arguments`, as "admin_act", and gives them back. */
json_t *admin_act_attach(json_t *arguments, struct admin_act act);
/* Writes such an object to the server's log, which holds ids and no names. */
void admin_act_log(const json_t *act);

#endif
