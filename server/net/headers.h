/* The values of request headers, read with no knowledge of the library that carries them. */
#ifndef NET_HEADERS_H
#define NET_HEADERS_H

#include "api/http.h"
#include "base/refusal.h"

/* The log-in cookies in `header`, for a server that was reached as `host`. */
void header_cookies(const char *header, const char *host, bool secure, struct http_cookies *found);
/* "" if it is absent or does not fit. */
void header_bearer_token(const char *authorization, char *token, size_t size);

/* Whether `word` is an item of `list`, in any letter case. */
bool header_lists(const char *list, const char *word);
/* `ours` if it is offered, or else the first offer; "" if that is no name or does not fit. */
void header_choose_protocol(const char *offers, const char *ours, char *chosen, size_t size);
bool header_accepts_gzip(const char *accept_encoding);
/* Digits alone: no sign, no list, no overflow. */
bool header_read_length(const char *content_length, int64_t *length);

/* Checks a list of origins such as "https://example.com", parted by commas or spaces. */
bool origins_check(const char *list, struct refusal *why);
/* Whether a page from `origin` is this server's own, as reached at `host`, or is in `allowed`.
 * Behind a proxy that is not trusted the scheme is unknown, so only `secure` rules one out. */
bool origin_is_admitted(const char *origin, const char *host, bool secure, const char *allowed);

/* Whether it can be a sign-on proxy's name for someone: UTF-8 with no control character, within
 * PROXY_USER_SIZE. */
bool header_is_user(const char *value);

#endif
