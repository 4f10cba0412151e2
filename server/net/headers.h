/* The values of request headers, read with no knowledge of the library that carries them. */
#ifndef NET_HEADERS_H
#define NET_HEADERS_H

#include "base/refusal.h"

/* Each gives "" for what is absent or does not fit. */
void header_cookie(const char *cookies, const char *name, char *value, size_t size);
void header_bearer_token(const char *authorization, char *token, size_t size);

bool header_accepts_gzip(const char *accept_encoding);
/* Digits alone: no sign, no list, no overflow. */
bool header_read_length(const char *content_length, int64_t *length);

/* Checks a list of origins such as "https://example.com", parted by commas or spaces. */
bool origins_check(const char *list, struct refusal *why);
/* Whether a page from `origin` is this server's own, as reached at `host`, or is in `allowed`.
 * Behind a proxy that is not trusted the scheme is unknown, so only `secure` rules one out. */
bool origin_is_admitted(const char *origin, const char *host, bool secure, const char *allowed);

#endif
