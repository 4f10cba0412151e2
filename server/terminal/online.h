/* Snake in a server's room, beside browser players. */
#ifndef TERMINAL_ONLINE_H
#define TERMINAL_ONLINE_H

#include "terminal/invite.h"

struct online_request {
    struct invite invite;
    const char *name;
    const char *password; /* May be empty. */
    const char *token;    /* NULL to come as a new guest. */
};

/* Plays until the player quits, which is true, or cannot stay. */
bool online_play(const struct online_request *request, struct refusal *why);

#endif
