/* The steps that the routes of sessions and accounts share. */
#ifndef API_CREDENTIALS_H
#define API_CREDENTIALS_H

#include "api/call.h"

/* Checks the length of a password that is about to be set. */
bool credentials_check_new_password(const struct call *call, const char *field,
                                    struct refusal *why);

/* {player, distinct}: the arguments with which the call's player takes a name. A write that changes
 * a player is first tried as a query, so that a cluster's node that is not upgraded yet, and takes
 * look-alikes, is sent none. */
json_t *credentials_naming(const struct call *call);

struct password_task {
    /* Fields of the call's input, or NULL: a password to verify, and a new one to hash. */
    const char *given_field, *new_field;
    const char *stored_hash; /* "" if there is no such account. */
    const char *wrong_code;  /* How a wrong password is refused. */
};

/* On a worker. `next` is given "password_hash" for a new password, or one whose cost is outdated.
 */
void credentials_work(struct call *call, struct password_task task, call_step *next);

/* Each puts a new secret in the call, for the answer, and returns its hash. */
const char *credentials_new_token(struct call *call);
const char *credentials_new_recovery_code(struct call *call);

/* {token, player}, with a new recovery code if there is one, and sets the cookie. */
void credentials_answer_session(struct call *call, int status);
/* 204, and clears the cookie. */
void credentials_answer_logged_out(struct call *call);

#endif
