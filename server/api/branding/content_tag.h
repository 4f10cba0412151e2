#ifndef API_BRANDING_CONTENT_TAG_H
#define API_BRANDING_CONTENT_TAG_H

#include "base/buffer.h"

#include <sodium.h>

enum { CONTENT_TAG_SIZE = 17 };

/* 16 hex digits that change with the content, and are the same on every node. */
static inline void content_tag(const struct buffer *content, char tag[CONTENT_TAG_SIZE]) {
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)content->data, content->length, NULL, 0);
    sodium_bin2hex(tag, CONTENT_TAG_SIZE, hash, CONTENT_TAG_SIZE / 2);
}

#endif
