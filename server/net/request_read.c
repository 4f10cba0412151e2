/* Copies a request out of the header table of libwebsockets, and works out who sent it. */
#include "base/alloc.h"
#include "base/log.h"
#include "net/headers.h"
#include "net/internal.h"

static const struct http_refusal bad_method = {405, "bad_method", "That method is not served"};
static const struct http_refusal long_path = {414, "too_long", "The path is too long"};
static const struct http_refusal many_arguments = {400, "too_many_arguments",
                                                   "A query may have 16 arguments"};
static const struct http_refusal bad_length = {400, "bad_length",
                                               "Content-Length must be one whole number"};
static const struct http_refusal length_required = {
    411, "length_required", "Send the body with a Content-Length, not in chunks"};
static const struct http_refusal body_too_large = {413, "too_large", "A body may be 16 KB"};

/* By fragments, since lws_hdr_copy joins two Cookie headers with nothing between them. */
void request_copy_header(struct lws *wsi, enum lws_token_indexes header, char separator, char *out,
                         size_t size) {
    out[0] = '\0';
    int total = lws_hdr_total_length(wsi, header);
    if (total <= 0 || (size_t)total >= size)
        return;
    size_t used = 0;
    for (int index = 0; used + 1 < size; index++) {
        size_t start = used + (index > 0);
        int length = lws_hdr_copy_fragment(wsi, out + start, (int)(size - start), header, index);
        if (length < 0)
            break;
        if (index > 0)
            out[used] = separator;
        used = start + (size_t)length;
    }
    out[used] = '\0';
}

/* The first entry: a chain of proxies lists what the outermost saw first. */
static bool copy_forwarded(struct lws *wsi, const char *name, char *out, size_t size) {
    if (lws_hdr_custom_copy(wsi, out, (int)size, name, (int)strlen(name)) <= 0)
        return false;
    out[strcspn(out, ",")] = '\0';
    return true;
}

static void read_forwarded(const struct connection *connection, struct caller *caller) {
    struct net *net = connection->net;
    struct lws *wsi = connection->wsi;
    char value[HEADERS_MAX_BYTES];
    request_copy_header(wsi, WSI_TOKEN_X_FORWARDED_FOR, ',', value, sizeof value);
    if (!networks_contain(net->settings.trusted_proxies, &connection->peer)) {
        if (value[0] && !net->warned_of_proxy) {
            net->warned_of_proxy = true;
            address_key(&connection->peer, value);
            log_warning("ignoring X-Forwarded-For from %s: if that is your proxy, name it in "
                        "trusted-proxies, or all its clients share one address's limits",
                        value);
        }
        return;
    }
    caller->address =
        address_behind_proxies(connection->peer, value, net->settings.trusted_proxies);
    caller->secure = copy_forwarded(wsi, "x-forwarded-proto:", value, sizeof value) &&
                     (text_is_word(value, "https") || text_is_word(value, "wss"));
    if (copy_forwarded(wsi, "x-forwarded-host:", value, sizeof value))
        text_copy(caller->host, sizeof caller->host, value);
}

void request_read_caller(const struct connection *connection, struct caller *caller) {
    struct lws *wsi = connection->wsi;
    caller->address = connection->peer;
    caller->secure = false;
    request_copy_header(wsi, WSI_TOKEN_HOST, ',', caller->host, sizeof caller->host);
    read_forwarded(connection, caller);
    address_key(&caller->address, caller->key);

    char cookies[HEADERS_MAX_BYTES];
    request_copy_header(wsi, WSI_TOKEN_HTTP_COOKIE, ';', cookies, sizeof cookies);
    header_cookies(cookies, caller->host, caller->secure, &caller->cookies);

    request_copy_header(wsi, WSI_TOKEN_ORIGIN, ',', caller->origin, sizeof caller->origin);
    caller->foreign_origin = lws_hdr_total_length(wsi, WSI_TOKEN_ORIGIN) > 0 &&
                             !origin_is_admitted(caller->origin, caller->host, caller->secure,
                                                 connection->net->settings.allowed_origins);
}

static bool is_local(const struct caller *caller) {
    static const struct address ipv6_loopback = {.bytes[15] = 1};
    bool from_here = strncmp(caller->key, "127.", 4) == 0 ||
                     memcmp(&caller->address, &ipv6_loopback, sizeof ipv6_loopback) == 0;
    return from_here && (strncmp(caller->host, "127.0.0.1:", 10) == 0 ||
                         strncmp(caller->host, "localhost:", 10) == 0 ||
                         strncmp(caller->host, "[::1]:", 6) == 0);
}

static const struct http_refusal *read_method_and_path(struct lws *wsi,
                                                       struct parsed_request *parsed) {
    static const struct {
        enum lws_token_indexes token;
        const char *name;
    } methods[] = {{WSI_TOKEN_GET_URI, "GET"},        {WSI_TOKEN_HEAD_URI, "GET"},
                   {WSI_TOKEN_POST_URI, "POST"},      {WSI_TOKEN_PUT_URI, "PUT"},
                   {WSI_TOKEN_PATCH_URI, "PATCH"},    {WSI_TOKEN_DELETE_URI, "DELETE"},
                   {WSI_TOKEN_OPTIONS_URI, "OPTIONS"}};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (lws_hdr_total_length(wsi, methods[i].token) <= 0)
            continue;
        parsed->request.method = methods[i].name;
        request_copy_header(wsi, methods[i].token, ' ', parsed->path, sizeof parsed->path);
        return parsed->path[0] ? NULL : &long_path;
    }
    return &bad_method;
}

/* Each fragment is one decoded "name=value"; joined, a decoded '&' would split it again. */
static const struct http_refusal *read_arguments(struct lws *wsi, struct parsed_request *parsed) {
    struct http_request *request = &parsed->request;
    char *next = parsed->arguments;
    const char *end = parsed->arguments + sizeof parsed->arguments;
    for (int index = 0;; index++) {
        int length =
            lws_hdr_copy_fragment(wsi, next, (int)(end - next), WSI_TOKEN_HTTP_URI_ARGS, index);
        if (length < 0)
            return NULL;
        if (length == 0)
            continue;
        if (request->argument_count == HTTP_MAX_ARGUMENTS)
            return &many_arguments;
        char *equals = strchr(next, '=');
        if (equals)
            *equals = '\0';
        request->arguments[request->argument_count++] =
            (struct http_argument){.name = next, .value = equals ? equals + 1 : ""};
        next += length + 1;
    }
}

const struct http_refusal *request_read(const struct connection *connection,
                                        struct parsed_request *parsed) {
    struct lws *wsi = connection->wsi;
    char value[1024];
    request_read_caller(connection, &parsed->caller);
    request_copy_header(wsi, WSI_TOKEN_HTTP_AUTHORIZATION, ',', value, sizeof value);
    header_bearer_token(value, parsed->bearer_token, sizeof parsed->bearer_token);
    request_copy_header(wsi, WSI_TOKEN_HTTP_CONTENT_TYPE, ',', parsed->content_type,
                        sizeof parsed->content_type);
    request_copy_header(wsi, WSI_TOKEN_HTTP_IF_NONE_MATCH, ',', parsed->if_none_match,
                        sizeof parsed->if_none_match);
    request_copy_header(wsi, WSI_TOKEN_HTTP_ACCEPT_ENCODING, ',', value, sizeof value);
    parsed->request = (struct http_request){.id = connection->id,
                                            .path = parsed->path,
                                            .bearer_token = parsed->bearer_token,
                                            .cookies = parsed->caller.cookies,
                                            .content_type = parsed->content_type,
                                            .if_none_match = parsed->if_none_match,
                                            .accepts_gzip = header_accepts_gzip(value),
                                            .has_origin = parsed->caller.origin[0] != '\0',
                                            .foreign_origin = parsed->caller.foreign_origin,
                                            .is_local = is_local(&parsed->caller),
                                            .secure = parsed->caller.secure,
                                            .address = parsed->caller.key,
                                            .body = ""};
    const struct http_refusal *refusal = read_method_and_path(wsi, parsed);
    return refusal ? refusal : read_arguments(wsi, parsed);
}

/* libwebsockets does not decode chunks, and passes on a negative length. */
const struct http_refusal *request_read_body_length(struct lws *wsi, int64_t *length) {
    *length = 0;
    if (lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING) > 0)
        return &length_required;
    if (lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH) <= 0)
        return NULL;
    char value[24];
    request_copy_header(wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH, ',', value, sizeof value);
    if (!header_read_length(value, length))
        return &bad_length;
    return *length > HTTP_MAX_BODY_BYTES ? &body_too_large : NULL;
}
