/* Puts HTTP answers together, and queues them on their connection. */
#include "base/alloc.h"
#include "base/json_write.h"
#include "net/internal.h"

#include <time.h>

#define RESOURCE_POLICY "Cross-Origin-Resource-Policy: "

/* `origins` is as origins_check accepts them, or NULL. A policy takes no commas and no paths. */
static void write_frame_ancestors(struct buffer *out, const char *origins) {
    static const char separators[] = ", \t";
    size_t start = out->length;
    for (const char *at = origins; at && *(at += strspn(at, separators));) {
        size_t length = strcspn(at, separators);
        buffer_append_char(out, ' ');
        buffer_append(out, at, length - (at[length - 1] == '/'));
        at += length;
    }
    if (out->length == start)
        buffer_append_text(out, " 'none'");
}

static void write_security_headers(struct buffer *out, const struct http_response *response,
                                   const char *frame_ancestors) {
    buffer_append_text(out, "Content-Security-Policy: default-src 'self'; "
                            "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
                            "form-action 'self'; frame-ancestors");
    write_frame_ancestors(out, frame_ancestors);
    buffer_append_text(out, "\r\nX-Content-Type-Options: nosniff\r\n"
                            "Referrer-Policy: same-origin\r\n"
                            "Cross-Origin-Opener-Policy: same-origin\r\n");
    if (!response->headers || !strstr(response->headers, RESOURCE_POLICY))
        buffer_append_text(out, RESOURCE_POLICY "same-origin\r\n");
}

static const char *reason_phrase(int status) {
    static const struct {
        int status;
        const char *phrase;
    } phrases[] = {{200, "OK"},
                   {201, "Created"},
                   {204, "No Content"},
                   {304, "Not Modified"},
                   {308, "Permanent Redirect"},
                   {400, "Bad Request"},
                   {401, "Unauthorized"},
                   {403, "Forbidden"},
                   {404, "Not Found"},
                   {405, "Method Not Allowed"},
                   {408, "Request Timeout"},
                   {409, "Conflict"},
                   {413, "Content Too Large"},
                   {414, "URI Too Long"},
                   {415, "Unsupported Media Type"},
                   {426, "Upgrade Required"},
                   {429, "Too Many Requests"},
                   {431, "Request Header Fields Too Large"},
                   {500, "Internal Server Error"},
                   {503, "Service Unavailable"}};
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (phrases[i].status == status)
            return phrases[i].phrase;
    return "";
}

static bool status_has_body(int status) {
    return status != 204 && status != 304;
}

void reply_write_date(struct buffer *out) {
    char line[64];
    time_t now = time(NULL);
    struct tm fields;
    buffer_append(out, line,
                  strftime(line, sizeof line, "Date: %a, %d %b %Y %H:%M:%S GMT\r\n",
                           gmtime_r(&now, &fields)));
}

static void write_head(struct buffer *out, const struct http_response *response, bool keep_alive,
                       const char *frame_ancestors) {
    buffer_printf(out, "HTTP/1.1 %d %s\r\n", response->status, reason_phrase(response->status));
    write_security_headers(out, response, frame_ancestors);
    reply_write_date(out);
    if (response->content_type)
        buffer_printf(out, "Content-Type: %s\r\n", response->content_type);
    if (status_has_body(response->status))
        buffer_printf(out, "Content-Length: %zu\r\n", response->body_length);
    if (response->headers)
        buffer_append_text(out, response->headers);
    if (keep_alive)
        buffer_printf(out, "Keep-Alive: timeout=%d\r\n\r\n", KEEP_ALIVE_MS / 1000);
    else
        buffer_append_text(out, "Connection: close\r\n\r\n");
}

static struct http_response describe_refusal(const struct http_refusal *refusal,
                                             struct buffer *body) {
    json_write_object(body, NULL);
    json_write_object(body, "error");
    json_write_text(body, "code", refusal->code);
    json_write_text(body, "message", refusal->message);
    json_end_object(body);
    json_end_object(body);
    bool passes = refusal->status == 429 || refusal->status == 503;
    return (struct http_response){.status = refusal->status,
                                  .content_type = "application/json",
                                  .headers = passes ? "Retry-After: 5\r\n" : NULL,
                                  .body = body->data,
                                  .body_length = body->length};
}

void reply_send_refusal(int descriptor, const struct http_refusal *refusal, bool head) {
    struct buffer body = {0};
    struct buffer whole = {0};
    struct http_response response = describe_refusal(refusal, &body);
    write_head(&whole, &response, false, NULL);
    buffer_append(&whole, body.data, head ? 0 : body.length);
    (void)send(descriptor, whole.data, whole.length, MSG_DONTWAIT);
    shutdown(descriptor, SHUT_WR);
    buffer_free(&whole);
    buffer_free(&body);
}

void reply_send_continue(int descriptor) {
    static const char line[] = "HTTP/1.1 100 Continue\r\n\r\n";
    (void)send(descriptor, line, sizeof line - 1, MSG_DONTWAIT);
}

static size_t kept_bytes(const struct http_socket *http) {
    return http->release ? http->body_length : 0;
}

void reply_release_body(struct connection *connection) {
    struct http_socket *http = connection->http;
    connection->net->stats.queued_bytes -= kept_bytes(http);
    if (http->release)
        http->release(http->keeper);
    http->release = NULL;
    unread_set(connection, 0);
}

void reply_queue(struct connection *connection, const struct http_response *response,
                 bool lasting) {
    bool has_body = !connection->http->head && status_has_body(response->status);
    size_t body_length = has_body ? response->body_length : 0;
    bool in_place = lasting || response->release;
    write_head(&connection->output, response, connection->http->keep_alive,
               connection->net->settings.frame_ancestors);
    buffer_append(&connection->output, response->body, in_place ? 0 : body_length);
    connection->net->stats.queued_bytes += connection->output.length;
    connection->http->body = response->body;
    connection->http->body_length = in_place ? body_length : 0;
    connection->http->release = response->release;
    connection->http->keeper = response->keeper;
    connection->net->stats.queued_bytes += kept_bytes(connection->http);
    unread_set(connection, connection->output.length + kept_bytes(connection->http));
    connection->http->sent = 0;
    connection->active_ms = net_now_ms(connection->net);
    connection->state = HTTP_REPLYING;
    timers_cancel(&connection->net->timers, &connection->deadline);
    connection_mark(connection);
}

void reply_queue_refusal(struct connection *connection, const struct http_refusal *refusal) {
    struct buffer body = {0};
    struct http_response response = describe_refusal(refusal, &body);
    reply_queue(connection, &response, false);
    buffer_free(&body);
}
