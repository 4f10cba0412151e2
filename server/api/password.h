/* Passwords and recovery codes. Hashing takes tens of milliseconds: never call it on the loop. */
#ifndef API_PASSWORD_H
#define API_PASSWORD_H

#include "base/player.h"

enum {
    PASSWORD_MAX_CHARACTERS = 256,
    PASSWORD_HASH_SIZE = 128,
    SECRET_CODE_SIZE = sizeof "XXXX-XXXX-XXXX-XXXX-XXXX"
};

struct password_cost {
    int memory_mib, passes;
};

/* OWASP's floor for Argon2id. */
#define PASSWORD_LEAST_COST ((struct password_cost){19, 2})

/* False when memory is short. */
bool password_hash(const char *password, struct password_cost cost, char hash[PASSWORD_HASH_SIZE]);
/* `hash` is "" for an account that does not exist, which takes as long to refuse. */
bool password_verify(const char *password, const char *hash, struct password_cost cost);
bool password_needs_rehash(const char *hash, struct password_cost cost);

/* 100 random bits, to be written down. */
void secret_code_generate(char code[SECRET_CODE_SIZE]);
/* Quick. Letter case, spaces and dashes do not matter, nor O for 0, nor I or L for 1. */
void secret_code_hash(const char *typed, char hash[TOKEN_HASH_SIZE]);

#endif
