#include "base/player.h"

#include "base/json_read.h"

#include <sodium.h>

void id_generate(struct rng *rng, char id[ID_SIZE]) {
    static const char alphabet[] = "0123456789abcdefghjkmnpqrstvwxyz";
    for (int i = 0; i < ID_SIZE - 1; i++)
        id[i] = alphabet[rng_below(rng, sizeof alphabet - 1)];
    id[ID_SIZE - 1] = '\0';
}

void token_generate(struct rng *rng, char token[TOKEN_SIZE]) {
    uint8_t bytes[TOKEN_SIZE / 2];
    rng_fill(rng, bytes, sizeof bytes);
    sodium_bin2hex(token, TOKEN_SIZE, bytes, sizeof bytes);
}

void token_hash(const char *token, char hash[TOKEN_HASH_SIZE]) {
    uint8_t digest[TOKEN_HASH_SIZE / 2];
    crypto_generichash(digest, sizeof digest, (const uint8_t *)token, strlen(token), NULL, 0);
    sodium_bin2hex(hash, TOKEN_HASH_SIZE, digest, sizeof digest);
}

json_t *player_to_json(const struct player *player) {
    return json_pack("{ss ss sb so*}", "id", player->id, "name", player->name, "guest",
                     player->guest, "program", player->program ? json_true() : NULL);
}

struct player player_from_json(const json_t *object) {
    struct player player = {.guest = json_bool_at(object, "guest"),
                            .program = json_bool_at(object, "program")};
    text_copy(player.id, sizeof player.id, json_text_at(object, "id"));
    text_copy(player.name, sizeof player.name, json_text_at(object, "name"));
    return player;
}

bool player_check_is_program(const struct player *player, struct refusal *why) {
    return player->program ||
           refuse(why, "not_program", "program",
                  "that player was made as a person, and stays one: make a new guest or account, "
                  "with \"program\" and no token");
}
