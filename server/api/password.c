#include "api/password.h"

#include <assert.h>
#include <ctype.h>
#include <sodium.h>

static_assert(PASSWORD_HASH_SIZE == crypto_pwhash_argon2id_STRBYTES, "a hash must fit");

static size_t memory_bytes(struct password_cost cost) {
    return (size_t)cost.memory_mib << 20;
}

bool password_hash(const char *password, struct password_cost cost, char hash[PASSWORD_HASH_SIZE]) {
    return crypto_pwhash_argon2id_str(hash, password, strlen(password),
                                      (unsigned long long)cost.passes, memory_bytes(cost)) == 0;
}

bool password_verify(const char *password, const char *hash, struct password_cost cost) {
    char padded[PASSWORD_HASH_SIZE] = "";
    if (!hash[0]) {
        /* Verifying against no real hash would return at once. */
        password_hash(password, cost, padded);
        return false;
    }
    text_copy(padded, sizeof padded, hash);
    return crypto_pwhash_argon2id_str_verify(padded, password, strlen(password)) == 0;
}

bool password_needs_rehash(const char *hash, struct password_cost cost) {
    char padded[PASSWORD_HASH_SIZE] = "";
    text_copy(padded, sizeof padded, hash);
    return crypto_pwhash_argon2id_str_needs_rehash(padded, (unsigned long long)cost.passes,
                                                   memory_bytes(cost)) != 0;
}

void secret_code_generate(char code[SECRET_CODE_SIZE]) {
    static const char alphabet[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    for (int i = 0; i < SECRET_CODE_SIZE - 1; i++)
        code[i] = i % 5 == 4 ? '-' : alphabet[randombytes_uniform(sizeof alphabet - 1)];
    code[SECRET_CODE_SIZE - 1] = '\0';
}

void secret_code_hash(const char *typed, char hash[TOKEN_HASH_SIZE]) {
    char plain[SECRET_CODE_SIZE] = "";
    for (size_t length = 0; *typed && length < sizeof plain - 1; typed++) {
        int letter = toupper((unsigned char)*typed);
        if (letter < 128 && isalnum(letter))
            plain[length++] = (char)(letter == 'O'                    ? '0'
                                     : letter == 'I' || letter == 'L' ? '1'
                                                                      : letter);
    }
    token_hash(plain, hash);
}
