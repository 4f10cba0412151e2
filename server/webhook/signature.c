#include "webhook/signature.h"

#include "base/buffer.h"

#include <sodium.h>
#include <stdio.h>

enum { MAX_KEY_BYTES = 256 };

/* Its length, or 0. */
static size_t read_key(const char *secret, unsigned char key[MAX_KEY_BYTES]) {
    static const char prefix[] = "whsec_";
    secret += strncmp(secret, prefix, strlen(prefix)) == 0 ? strlen(prefix) : 0;
    size_t length = 0;
    return sodium_base642bin(key, MAX_KEY_BYTES, secret, strlen(secret), "=", &length, NULL,
                             sodium_base64_VARIANT_ORIGINAL_NO_PADDING) == 0
               ? length
               : 0;
}

bool signature_is_secret(const char *secret) {
    unsigned char key[MAX_KEY_BYTES];
    return read_key(secret, key) > 0;
}

void signature_write(const char *secret, const char *id, const char *timestamp, const char *body,
                     char signature[SIGNATURE_SIZE]) {
    unsigned char key[MAX_KEY_BYTES], digest[crypto_auth_hmacsha256_BYTES];
    struct buffer content = {0};
    buffer_printf(&content, "%s.%s.%s", id, timestamp, body);
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key, read_key(secret, key));
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)content.data, content.length);
    crypto_auth_hmacsha256_final(&state, digest);
    buffer_free(&content);
    size_t version = (size_t)snprintf(signature, SIGNATURE_SIZE, "v1,");
    sodium_bin2base64(signature + version, SIGNATURE_SIZE - version, digest, sizeof digest,
                      sodium_base64_VARIANT_ORIGINAL);
}
