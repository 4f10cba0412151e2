/* A stay in a server's room: greeting, joining, following it, and getting back in after a drop. */
#ifndef TERMINAL_VISIT_H
#define TERMINAL_VISIT_H

#include "base/player.h"
#include "terminal/invite.h"

enum { VISIT_TEXT_SIZE = 512 };

enum visit_stage {
    VISIT_AWAY, /* Until the next attempt. */
    VISIT_ENTERING,
    VISIT_NEEDS_NAME,
    VISIT_NEEDS_PASSWORD,
    VISIT_IN_ROOM,
    VISIT_ENDED /* `ending` says why. */
};

struct visit {
    struct invite invite;
    char name[VISIT_TEXT_SIZE], password[VISIT_TEXT_SIZE], token[TOKEN_SIZE], player_id[ID_SIZE];
    struct ws_client *socket;
    enum visit_stage stage;
    struct refusal ending;
    int failures;
    int64_t retry_at_ms, heard_at_ms, pinged_at_ms;

    /* What there is to show. `room` is NULL until the first entry, and `state` between matches. */
    json_t *room, *state;
    int seat;
    int64_t starts_at_ms;
    char notice[VISIT_TEXT_SIZE]; /* The last refusal or line of chat. */
    int64_t noticed_at_ms;
    bool changed;
};

/* `visit` is zeroed but for its invite, name, password and token. */
bool visit_begin(struct visit *visit, struct refusal *why);
/* Gives up the seat, if it has one. */
void visit_end(struct visit *visit);
void visit_wait(struct visit *visit, int timeout_ms);
/* Takes `message`. */
void visit_send(struct visit *visit, json_t *message);
/* Tries again once the name or password that was needed has been filled in. */
void visit_retry(struct visit *visit);

#endif
