#include "base/payer.h"

#include <sodium.h>
#include <stddef.h>
#include <string.h>

uint64_t payer_key(const char *text) {
    static const uint8_t no_secret[crypto_shorthash_KEYBYTES];
    uint8_t digest[crypto_shorthash_BYTES];
    crypto_shorthash(digest, (const uint8_t *)text, strlen(text), no_secret);
    uint64_t key = 0;
    for (size_t i = 0; *text && i < sizeof digest; i++)
        key = key << 8 | digest[i];
    return key;
}

void payer_write(struct payer payer, json_t *arguments) {
    json_object_set_new(arguments, "payer",
                        json_pack("[II]", (json_int_t)payer.address, (json_int_t)payer.player));
}

struct payer payer_read(const json_t *arguments) {
    const json_t *keys = json_object_get(arguments, "payer");
    return (struct payer){(uint64_t)json_integer_value(json_array_get(keys, 0)),
                          (uint64_t)json_integer_value(json_array_get(keys, 1))};
}
