/* Who someone is, and the ids and tokens that say so. */
#ifndef BASE_PLAYER_H
#define BASE_PLAYER_H

#include "base/rng.h"
#include "base/text.h"

#include <jansson.h>

enum {
    ID_SIZE = 17,         /* 16 characters, 80 random bits: unique without a central counter. */
    TOKEN_SIZE = 65,      /* 256 random bits in hex. */
    TOKEN_HASH_SIZE = 65, /* BLAKE2b-256 in hex: the only form of a token that is stored. */
    NAME_MAX_CHARACTERS = 24,
    PROXY_USER_SIZE = 256 /* The name by which a sign-on proxy knows someone. */
};

struct player {
    char id[ID_SIZE];
    char name[TEXT_SIZE(NAME_MAX_CHARACTERS)];
    bool guest;
    bool program; /* Said so when it was made. It never changes, so no result predates it. */
};

/* For players and matches. */
void id_generate(struct rng *rng, char id[ID_SIZE]);
void token_generate(struct rng *rng, char token[TOKEN_SIZE]);
void token_hash(const char *token, char hash[TOKEN_HASH_SIZE]);

/* Both deal in {"id","name","guest"}, and "program" where true. */
json_t *player_to_json(const struct player *player);
struct player player_from_json(const json_t *object);

/* For a request that says "program" on behalf of a player who exists already. */
bool player_check_is_program(const struct player *player, struct refusal *why);

#endif
