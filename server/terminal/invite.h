/* An invite link, BASE/?room=CODE, as the address of a socket and the code of a room. */
#ifndef TERMINAL_INVITE_H
#define TERMINAL_INVITE_H

#include "base/refusal.h"
#include "net/ws_client.h"

struct invite {
    struct url address;
    char code[32];
};

/* Takes a link as people paste it: with spaces or brackets around it, or without its scheme. */
bool invite_parse(const char *link, struct invite *invite, struct refusal *why);

#endif
