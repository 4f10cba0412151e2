/* An invite's code, and the write that makes one, for the API and the command line alike. */
#ifndef API_INVITE_CODE_H
#define API_INVITE_CODE_H

#include "api/password.h"

enum { INVITE_ID_SIZE = 13 };

/* `typed` is the code or its whole link. Letter case, spaces and punctuation do not matter. */
void invite_code_hash(const char *typed, char hash[TOKEN_HASH_SIZE]);
/* The id by which admins name an invite, from that id itself, the code or the link. */
void invite_code_id(const char *typed, char id[INVITE_ID_SIZE]);

/* Checks the optional "uses", "days" and "note" of a request, and makes a new code. Gives the
 * arguments of "add_invite"; NULL when refused. */
json_t *invite_code_make(const json_t *request, char code[SECRET_CODE_SIZE], struct refusal *why);

#endif
