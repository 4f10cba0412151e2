#include "net/request_parser.h"

#include "base/alloc.h"
#include "net/headers.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

/* A line this short counts for nothing among the extras, so a body may come a byte a chunk. */
enum { PLAIN_CHUNK_LINE_BYTES = sizeof "00004000\r\n" - 1 };

static const struct http_refusal bad_request_line = {
    400, "bad_request", "A request must begin with a line such as GET / HTTP/1.1"};
static const struct http_refusal bad_method = {405, "bad_method", "That method is not served"};
static const struct http_refusal bad_header = {400, "bad_header",
                                               "A header must be one line of Name: value"};
static const struct http_refusal bad_user = {
    400, "bad_header", "The proxy must name one user, once, in at most 255 bytes of plain UTF-8"};
static const struct http_refusal head_too_large = {
    431, "headers_too_large", "The URL and headers may be 32 KB: clear this site's cookies"};
static const struct http_refusal bad_length = {400, "bad_length",
                                               "Content-Length must be one whole number"};
static const struct http_refusal two_lengths = {
    400, "bad_length", "Send Content-Length or Transfer-Encoding, not both"};
static const struct http_refusal bad_encoding = {
    400, "bad_chunks", "The only Transfer-Encoding is chunked, over HTTP/1.1"};
static const struct http_refusal bad_chunk = {
    400, "bad_chunks", "A chunk is its size in hexadecimal, CRLF, that many bytes, and CRLF"};
static const struct http_refusal long_extras = {400, "bad_chunks",
                                                "Chunk extensions and trailers may be 4 KB"};
static const struct http_refusal body_too_large = {413, "too_large", "A body may be 16 KB"};

static const char *const methods[] = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"};

static const char *const header_names[HEADER_PROXY_USER] = {
    [HEADER_ACCEPT_ENCODING] = "accept-encoding",
    [HEADER_AUTHORIZATION] = "authorization",
    [HEADER_CONNECTION] = "connection",
    [HEADER_CONTENT_LENGTH] = "content-length",
    [HEADER_CONTENT_TYPE] = "content-type",
    [HEADER_COOKIE] = "cookie",
    [HEADER_EXPECT] = "expect",
    [HEADER_FORWARDED_FOR] = "x-forwarded-for",
    [HEADER_FORWARDED_HOST] = "x-forwarded-host",
    [HEADER_FORWARDED_PROTO] = "x-forwarded-proto",
    [HEADER_HOST] = "host",
    [HEADER_IF_NONE_MATCH] = "if-none-match",
    [HEADER_ORIGIN] = "origin",
    [HEADER_TRANSFER_ENCODING] = "transfer-encoding",
    [HEADER_UPGRADE] = "upgrade",
    [HEADER_WEBSOCKET_KEY] = "sec-websocket-key",
    [HEADER_WEBSOCKET_PROTOCOL] = "sec-websocket-protocol"};

static bool has_header(const struct request_parser *parser, enum header header) {
    return parser->headers[header].data != NULL;
}

const char *request_parser_header(const struct request_parser *parser, enum header header) {
    return has_header(parser, header) ? parser->headers[header].data : "";
}

static const struct http_refusal *read_request_line(struct request_parser *parser, char *line) {
    if (!line[0]) /* Some clients end a body with a line break that they do not count. */
        return NULL;
    const char *method = strsep(&line, " ");
    const char *target = strsep(&line, " ");
    if (!line)
        return &bad_request_line;
    parser->is_http_1_1 = strcasecmp(line, "HTTP/1.1") == 0;
    if (!parser->is_http_1_1 && strcasecmp(line, "HTTP/1.0") != 0)
        return &bad_request_line;
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (strcasecmp(method, methods[i]) == 0)
            parser->method = methods[i];
    buffer_append_text(&parser->target, target);
    buffer_text(&parser->target);
    parser->stage = AT_HEADERS;
    return parser->method ? NULL : &bad_method;
}

/* Cuts `line` after its name, and returns its value; NULL if it is no header. */
static const char *split_header(char *line) {
    char *colon = line;
    while (*colon != ':' && isgraph((unsigned char)*colon))
        colon++;
    if (colon == line || *colon != ':')
        return NULL;
    *colon = '\0';
    char *value = colon + 1 + strspn(colon + 1, " \t");
    for (size_t length = strlen(value); length && isblank((unsigned char)value[length - 1]);)
        value[--length] = '\0';
    return value;
}

/* A second one shows a proxy that adds its header to the client's, and either may be the forged. */
static const struct http_refusal *read_user(struct request_parser *parser, const char *value) {
    if (has_header(parser, HEADER_PROXY_USER) || !header_is_user(value))
        return &bad_user;
    buffer_append_text(&parser->headers[HEADER_PROXY_USER], value);
    buffer_text(&parser->headers[HEADER_PROXY_USER]);
    return NULL;
}

static const struct http_refusal *read_header(struct request_parser *parser, char *line) {
    const char *value = split_header(line);
    if (!value)
        return &bad_header;
    if (parser->user_header && strcasecmp(line, parser->user_header) == 0)
        return read_user(parser, value);
    for (enum header header = 0; header < COUNT_OF(header_names); header++) {
        if (strcasecmp(line, header_names[header]) != 0)
            continue;
        if (has_header(parser, header))
            buffer_append_char(&parser->headers[header], header == HEADER_COOKIE ? ';' : ',');
        buffer_append_text(&parser->headers[header], value);
        buffer_text(&parser->headers[header]);
        break;
    }
    return NULL;
}

static const struct http_refusal *end_head(struct request_parser *parser) {
    if (has_header(parser, HEADER_TRANSFER_ENCODING)) {
        const char *encoding = request_parser_header(parser, HEADER_TRANSFER_ENCODING);
        if (has_header(parser, HEADER_CONTENT_LENGTH))
            return &two_lengths;
        parser->has_body = true;
        parser->stage = AT_CHUNK_SIZE;
        return parser->is_http_1_1 && strcasecmp(encoding, "chunked") == 0 ? NULL : &bad_encoding;
    }
    int64_t length = 0;
    if (has_header(parser, HEADER_CONTENT_LENGTH) &&
        !header_read_length(request_parser_header(parser, HEADER_CONTENT_LENGTH), &length))
        return &bad_length;
    if (length > HTTP_MAX_BODY_BYTES)
        return &body_too_large;
    parser->has_body = length > 0;
    parser->missing_bytes = (size_t)length;
    parser->stage = length > 0 ? AT_BODY : AT_END;
    return NULL;
}

static const struct http_refusal *read_chunk_size(struct request_parser *parser, const char *line) {
    size_t digits = strspn(line, "0123456789abcdefABCDEF");
    char next = line[digits + strspn(line + digits, " \t")];
    if (digits == 0 || (next && next != ';'))
        return &bad_chunk;
    unsigned long long size = strtoull(line, NULL, 16);
    if (size > HTTP_MAX_BODY_BYTES - parser->body.length)
        return &body_too_large;
    parser->missing_bytes = (size_t)size;
    parser->stage = size > 0 ? AT_CHUNK : AT_TRAILERS;
    return NULL;
}

static const struct http_refusal *read_chunk_line(struct request_parser *parser, char *line) {
    if (parser->stage == AT_CHUNK_SIZE)
        return read_chunk_size(parser, line);
    if (line[0])
        return parser->stage == AT_TRAILERS && split_header(line) ? NULL : &bad_chunk;
    parser->stage = parser->stage == AT_TRAILERS ? AT_END : AT_CHUNK_SIZE;
    return NULL;
}

/* A bare LF may end a line of the head, as when one is typed, but not of chunks. */
static const struct http_refusal *end_line(struct request_parser *parser) {
    char *line = parser->line.data;
    size_t length = parser->line.length - 1;
    bool has_return = length > 0 && line[length - 1] == '\r';
    length -= has_return;
    line[length] = '\0';
    parser->line.length = 0;
    bool is_clean = strcspn(line, "\r") == length;
    if (parser->stage == AT_REQUEST_LINE)
        return is_clean ? read_request_line(parser, line) : &bad_request_line;
    if (parser->stage != AT_HEADERS)
        return is_clean && has_return ? read_chunk_line(parser, line) : &bad_chunk;
    if (!is_clean)
        return &bad_header;
    return length ? read_header(parser, line) : end_head(parser);
}

static size_t past(size_t count, size_t allowance) {
    return count > allowance ? count - allowance : 0;
}

static const struct http_refusal *count_line_bytes(struct request_parser *parser, size_t count) {
    if (parser->stage <= AT_HEADERS) {
        parser->head_bytes += count;
        return parser->head_bytes > REQUEST_HEAD_MAX_BYTES ? &head_too_large : NULL;
    }
    size_t allowance = parser->stage == AT_TRAILERS ? 0 : PLAIN_CHUNK_LINE_BYTES;
    parser->extra_bytes +=
        past(parser->line.length + count, allowance) - past(parser->line.length, allowance);
    return parser->extra_bytes > CHUNK_EXTRAS_MAX_BYTES ? &long_extras : NULL;
}

/* So that what is not HTTP, such as TLS, need not wait for a line break to be refused. */
static bool starts_badly(const struct request_parser *parser, unsigned char next) {
    return parser->stage == AT_REQUEST_LINE && parser->line.length == 0 && !isalpha(next) &&
           next != '\r' && next != '\n';
}

static size_t feed_line(struct request_parser *parser, const char *bytes, size_t length) {
    const char *end = memchr(bytes, '\n', length);
    size_t count = end ? (size_t)(end - bytes) + 1 : length;
    parser->refusal = starts_badly(parser, (unsigned char)bytes[0])
                          ? &bad_request_line
                          : count_line_bytes(parser, count);
    if (parser->refusal)
        return count;
    buffer_append(&parser->line, bytes, count);
    if (end)
        parser->refusal = end_line(parser);
    return count;
}

static size_t feed_body(struct request_parser *parser, const char *bytes, size_t length) {
    size_t count = length < parser->missing_bytes ? length : parser->missing_bytes;
    buffer_append(&parser->body, bytes, count);
    parser->missing_bytes -= count;
    if (parser->missing_bytes == 0)
        parser->stage = parser->stage == AT_BODY ? AT_END : AT_CHUNK_END;
    return count;
}

size_t request_parser_feed(struct request_parser *parser, const char *bytes, size_t length) {
    size_t taken = 0;
    while (taken < length && parser->stage != AT_END && !parser->refusal) {
        bool in_body = parser->stage == AT_BODY || parser->stage == AT_CHUNK;
        taken += (in_body ? feed_body : feed_line)(parser, bytes + taken, length - taken);
    }
    return taken;
}

size_t request_parser_held_bytes(const struct request_parser *parser) {
    size_t total = parser->line.capacity + parser->target.capacity + parser->body.capacity;
    for (size_t i = 0; i < HEADER_COUNT; i++)
        total += parser->headers[i].capacity;
    return total;
}

void request_parser_reset(struct request_parser *parser) {
    buffer_free(&parser->line);
    buffer_free(&parser->target);
    buffer_free(&parser->body);
    for (size_t i = 0; i < HEADER_COUNT; i++)
        buffer_free(&parser->headers[i]);
    *parser = (struct request_parser){0};
}
