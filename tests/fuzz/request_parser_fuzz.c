/* A request means the same however it is cut into pieces, and its URL gives only clean text. */
#include "net/request_parser.h"
#include "net/target.h"

#include <assert.h>

static bool same_bytes(const struct buffer *a, const struct buffer *b) {
    return a->length == b->length && (!a->length || memcmp(a->data, b->data, a->length) == 0);
}

static void check_same(const struct request_parser *a, const struct request_parser *b) {
    assert(a->refusal == b->refusal && a->stage == b->stage && a->method == b->method);
    assert(same_bytes(&a->target, &b->target) && same_bytes(&a->body, &b->body));
    assert(a->body.length <= HTTP_MAX_BODY_BYTES);
    for (enum header header = 0; header < HEADER_COUNT; header++) {
        assert(same_bytes(&a->headers[header], &b->headers[header]));
        assert(strcspn(request_parser_header(a, header), "\r\n") == a->headers[header].length);
    }
}

static void check_target(char *target) {
    struct http_request request;
    if (target_read(target, &request))
        return;
    assert(request.path[0] == '/' && !strpbrk(request.path, "\r\n"));
    assert(!strstr(request.path, "//") && !strstr(request.path, "/./") &&
           !strstr(request.path, "/../"));
    for (int i = 0; i < request.argument_count; i++)
        assert(!strpbrk(request.arguments[i].name, "\r\n") &&
               !strpbrk(request.arguments[i].value, "\r\n"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *bytes = (const char *)data;
    struct request_parser whole = {0}, dripped = {0};
    size_t taken = request_parser_feed(&whole, bytes, size);
    size_t taken_singly = 0;
    for (size_t i = 0; i < size; i++)
        taken_singly += request_parser_feed(&dripped, bytes + i, 1);
    check_same(&whole, &dripped);
    assert(whole.refusal || taken == taken_singly);
    if (whole.stage > AT_REQUEST_LINE)
        check_target(whole.target.data);
    request_parser_reset(&whole);
    request_parser_reset(&dripped);
    return 0;
}
