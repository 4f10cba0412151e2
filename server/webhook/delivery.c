#include "webhook/delivery.h"

#include "base/json_read.h"
#include "base/log.h"
#include "base/text.h"
#include "webhook/formats.h"
#include "webhook/signature.h"

#include <inttypes.h>
#include <libwebsockets.h>
#include <stdlib.h>
#include <time.h>

enum { SLACK_PACE_MS = 1000, LEAST_WAIT_MS = 100, LONGEST_WAIT_S = 86400 };

/* Without this, Discord answers before it has stored the message, and reports no failure. */
static void ask_for_confirmation(struct url *url) {
    size_t length = strlen(url->path);
    if (!strstr(url->path, "?wait=") && !strstr(url->path, "&wait="))
        snprintf(url->path + length, sizeof url->path - length, "%cwait=true",
                 strchr(url->path, '?') ? '&' : '?');
}

static void post(const struct receiver *receiver, const json_t *news, const atomic_bool *stopping,
                 struct http_answer *answer) {
    struct url url;
    url_read(receiver->url, &url);
    if (receiver->format == WEBHOOK_DISCORD)
        ask_for_confirmation(&url);
    struct buffer body = {0};
    formats_write(receiver, news, &body);
    char id[24], timestamp[24], signature[SIGNATURE_SIZE] = "";
    snprintf(id, sizeof id, "%" PRId64, json_int_at(news, "id"));
    snprintf(timestamp, sizeof timestamp, "%" PRId64, (int64_t)time(NULL));
    bool signs = receiver->format == WEBHOOK_JSON && receiver->secret[0];
    if (signs)
        signature_write(receiver->secret, id, timestamp, buffer_text(&body), signature);
    const char *const headers[][2] = {{"content-type:", "application/json"},
                                      {"user-agent:", "Nolpan"},
                                      {"webhook-id:", id},
                                      {"webhook-timestamp:", timestamp},
                                      {signs ? "webhook-signature:" : NULL, signature},
                                      {NULL, NULL}};
    http_client_post(
        &(struct http_post){&url, headers, body.data, body.length, DELIVERY_TIMEOUT_MS, stopping},
        answer);
    buffer_free(&body);
}

/* Discord gives fractions of a second in the body. The header has seconds, or a date. 0 for none.
 */
static int64_t asked_wait_ms(const struct http_answer *answer) {
    json_t *body = json_loads(answer->body, 0, NULL);
    double seconds = json_number_value(json_object_get(body, "retry_after"));
    json_decref(body);
    struct tm date = {0};
    double in_header = strptime(answer->retry_after, "%a, %d %b %Y %H:%M:%S GMT", &date)
                           ? difftime(timegm(&date), time(NULL))
                           : strtod(answer->retry_after, NULL);
    seconds = in_header > seconds ? in_header : seconds;
    if (seconds <= 0)
        return 0;
    return (int64_t)((seconds < LONGEST_WAIT_S ? seconds : LONGEST_WAIT_S) * 1000) + LEAST_WAIT_MS;
}

static void judge(const struct receiver *receiver, struct delivery *delivery) {
    int status = delivery->answer.status;
    bool is_taken = status >= 200 && status < 300;
    delivery->wait_ms = is_taken ? 0 : asked_wait_ms(&delivery->answer);
    if (is_taken)
        delivery->outcome = DELIVERED;
    else if (status == 410 || (status == 404 && receiver->format != WEBHOOK_JSON))
        delivery->outcome = RECEIVER_GONE;
    else
        delivery->outcome = status == 429 && delivery->wait_ms ? DELIVERY_PUT_OFF : DELIVERY_FAILED;
    if (receiver->format == WEBHOOK_SLACK && delivery->wait_ms < SLACK_PACE_MS)
        delivery->wait_ms = SLACK_PACE_MS;
}

static void summarise(struct delivery *delivery) {
    int status = delivery->answer.status;
    const char *hint = status >= 300 && status < 400
                           ? ", a redirect: give the address that it names"
                       : status == 400 ? ": is webhook-format the one that it takes?"
                                       : "";
    if (status)
        snprintf(delivery->summary, sizeof delivery->summary, "the receiver answered %d%s", status,
                 hint);
    else
        snprintf(delivery->summary, sizeof delivery->summary, "the receiver was not reached: %s",
                 delivery->answer.fault);
}

void delivery_attempt(const struct receiver *receiver, const json_t *news,
                      const atomic_bool *stopping, struct delivery *delivery) {
    /* The library's own lines name the host. */
    log_silence_this_thread(true);
    post(receiver, news, stopping, &delivery->answer);
    log_silence_this_thread(false);
    judge(receiver, delivery);
    summarise(delivery);
}

bool delivery_test(const struct receiver *receiver, FILE *out, struct refusal *why) {
    if (!receiver->url[0])
        return refuse(why, "bad_setting", "webhook-url",
                      "there is no webhook to test: give webhook-url, or the server's --config");
    lws_set_log_level(0, NULL);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    json_int_t at_us = (json_int_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
    json_t *news = json_pack("{sI ss sI s{}}", "id", at_us, "type", "webhook.test", "at",
                             at_us / 1000, "data");
    struct delivery delivery;
    atomic_bool stopping = false;
    delivery_attempt(receiver, news, &stopping, &delivery);
    json_decref(news);
    struct http_answer *answer = &delivery.answer;
    for (char *end = answer->body; (end = strpbrk(end, "\r\n\t"));)
        *end = ' ';
    text_make_printable(answer->body);
    if (answer->status)
        fprintf(out, "HTTP %d%s%s\n", answer->status, answer->body[0] ? "\n" : "", answer->body);
    if (delivery.outcome != DELIVERED)
        return refuse(why, "not_delivered", NULL, "not delivered: %s", delivery.summary);
    fputs("The test message was delivered.\n", out);
    return true;
}
