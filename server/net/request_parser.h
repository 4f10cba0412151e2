/* One HTTP/1 request, from its bytes in pieces of any size. What a proxy in front might read in
 * another way is refused.
 */
#ifndef NET_REQUEST_PARSER_H
#define NET_REQUEST_PARSER_H

#include "base/buffer.h"
#include "net/http_refusal.h"

#include <stdbool.h>

enum {
    REQUEST_HEAD_MAX_BYTES = 32768, /* A sign-on proxy's cookies can take half of it. */
    CHUNK_EXTRAS_MAX_BYTES = 4096   /* Extensions and trailers, which are dropped. */
};

/* The headers that are kept. */
enum header {
    HEADER_ACCEPT_ENCODING,
    HEADER_AUTHORIZATION,
    HEADER_CONNECTION,
    HEADER_CONTENT_LENGTH,
    HEADER_CONTENT_TYPE,
    HEADER_COOKIE,
    HEADER_EXPECT,
    HEADER_FORWARDED_FOR,
    HEADER_FORWARDED_HOST,
    HEADER_FORWARDED_PROTO,
    HEADER_HOST,
    HEADER_IF_NONE_MATCH,
    HEADER_ORIGIN,
    HEADER_TRANSFER_ENCODING,
    HEADER_UPGRADE,
    HEADER_WEBSOCKET_KEY,
    HEADER_WEBSOCKET_PROTOCOL,
    HEADER_PROXY_USER, /* By the parser's `user_header`. */
    HEADER_COUNT
};

enum request_stage {
    AT_REQUEST_LINE,
    AT_HEADERS,
    AT_BODY,
    AT_CHUNK_SIZE,
    AT_CHUNK,
    AT_CHUNK_END,
    AT_TRAILERS,
    AT_END
};

/* A zeroed struct awaits a request. */
struct request_parser {
    const char *user_header; /* The name of one in which this peer may name a user; or NULL. */
    enum request_stage stage;
    const struct http_refusal *refusal; /* Once set, nothing more is taken. */
    const char *method;                 /* In capitals. */
    bool is_http_1_1, has_body;
    struct buffer target, headers[HEADER_COUNT], body;

    struct buffer line;
    size_t head_bytes, extra_bytes, missing_bytes;
};

/* Returns how many it took: all of them, unless the request ends or is refused. */
size_t request_parser_feed(struct request_parser *parser, const char *bytes, size_t length);
/* With its repeats, as one list; "" if it is absent. */
const char *request_parser_header(const struct request_parser *parser, enum header header);
size_t request_parser_held_bytes(const struct request_parser *parser);
/* Frees what it holds, and leaves it zeroed. */
void request_parser_reset(struct request_parser *parser);

#endif
