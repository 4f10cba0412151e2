/* A request and its answer, free of the library that carries them. */
#ifndef API_HTTP_H
#define API_HTTP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { HTTP_MAX_ARGUMENTS = 128, HTTP_MAX_BODY_BYTES = 16384 };

/* In the step of a path that names a player, these stand for "%2F", which does not end the step,
 * and for a bare "+", which may mean a space. A URL can hold neither byte itself. */
enum { HTTP_NAMED_SLASH = 0x1F, HTTP_NAMED_PLUS = 0x1E };

typedef uint64_t request_id; /* Never 0, and never used twice. */

/* A host's log-in cookies: this port's, the one that all its ports share, and other ports'. The
 * first two are always named; a token that was not sent is "". */
enum { COOKIE_OWN, COOKIE_SHARED, COOKIE_FIRST_OTHER, COOKIE_COUNT = 8 };
struct http_cookies {
    struct http_cookie {
        char name[sizeof "nolpan_token_65535"], token[65];
    } list[COOKIE_COUNT];
};

/* Borrowed for the call that it is passed to. A header that is absent is "". */
struct http_request {
    request_id id;
    const char *method; /* In capitals. HEAD arrives as GET, and its body is left out for us. */
    const char *path;   /* Decoded, without the base path, from "/". May be invalid UTF-8. */
    struct http_argument {
        const char *name, *value; /* Decoded. May be invalid UTF-8. */
    } arguments[HTTP_MAX_ARGUMENTS];
    int argument_count; /* Any further ones are left out. */
    const char *bearer_token;
    struct http_cookies cookies;
    const char *proxy_user; /* Whom a trusted proxy names: printable, and within PROXY_USER_SIZE. */
    const char *content_type, *if_none_match;
    bool accepts_gzip;
    bool has_origin;     /* As a browser's POST always has. */
    bool foreign_origin; /* That Origin is not this server. */
    bool is_local;       /* It came from this machine, and asked for it by a loopback name. */
    bool secure;         /* It reached a trusted proxy over https. */
    const char *host;    /* As the caller named this server, unchecked. May be invalid UTF-8. */
    const char *address; /* The key of per-address limits. */
    const char *body;
    size_t body_length;
};

/* The value of the first argument of that name, or NULL. */
static inline const char *http_argument(const struct http_request *request, const char *name) {
    for (int i = 0; i < request->argument_count; i++)
        if (strcmp(request->arguments[i].name, name) == 0)
            return request->arguments[i].value;
    return NULL;
}

/* Copied by respond(). Security headers and the length are added to it. */
struct http_response {
    int status;
    const char *content_type; /* NULL with no body. */
    const char *headers;      /* Whole lines that end in CRLF, or NULL. */
    const char *body;
    size_t body_length;
    /* If set, the body is sent from where it lies, and `keeper` is released afterwards. */
    void (*release)(void *keeper);
    void *keeper;
};

enum http_reader { HTTP_READER_READY, HTTP_READER_BEHIND, HTTP_READER_GONE };

struct http_port {
    void *self;
    /* Once a request, during its handler or later. Ignores a caller who has gone. */
    void (*respond)(void *self, request_id id, const struct http_response *response);
    /* Whether a large answer is worth making now. A reader is behind if its address has much still
     * unread. */
    enum http_reader (*reader)(void *self, request_id id);
};

#endif
