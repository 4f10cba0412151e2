#include "webhook/webhook.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/log.h"
#include "webhook/delivery.h"

#include <pthread.h>
#include <sodium.h>
#include <stdlib.h>

/* An attempt begins within the first of these after it was asked for, and so ends within the hold.
 */
enum { POLL_MS = 1000, START_MS = 4000, HOLD_MS = START_MS + DELIVERY_TIMEOUT_MS + 1000 };

struct webhook {
    struct receiver receiver;
    struct webhook_ports ports;
    char sender[17];
    enum { WAITING, ASKING_STORE, SENDING, GIVEN_UP } stage;
    int64_t due_ms, asked_ms;
    struct webhook_stats stats;
    bool is_failing;

    /* The thread's, while SENDING. */
    pthread_t thread;
    json_t *news;
    struct delivery delivery;
    atomic_bool has_ended, stopping;
};

typedef void answer_step(void *webhook, uint64_t unused, const json_t *answer);

static int64_t steady_ms(const struct webhook *webhook) {
    return webhook->ports.clock.steady_ms(webhook->ports.clock.self);
}

static json_t *arguments_of(const struct webhook *webhook) {
    return json_pack("{ss sI}", "sender", webhook->sender, "at",
                     (json_int_t)webhook->ports.clock.unix_ms(webhook->ports.clock.self));
}

/* Takes `more`. */
static void ask_store(struct webhook *webhook, const char *write, json_t *more, answer_step *next) {
    json_object_update_new(more, arguments_of(webhook));
    webhook->stage = ASKING_STORE;
    webhook->asked_ms = steady_ms(webhook);
    webhook->ports.store.write(webhook->ports.store.self, write, more,
                               (struct store_reply){next, webhook, 0});
}

static void wait_for(struct webhook *webhook, int64_t wait_ms) {
    webhook->stage = WAITING;
    webhook->due_ms = steady_ms(webhook) + (wait_ms < POLL_MS ? wait_ms : POLL_MS);
}

static void on_opened(void *webhook, uint64_t unused, const json_t *answer) {
    (void)unused;
    (void)answer;
    wait_for(webhook, 0);
}

struct webhook *webhook_create(const struct receiver *receiver, const struct webhook_ports *ports) {
    struct webhook *webhook = alloc_zeroed(1, sizeof *webhook);
    webhook->receiver = *receiver;
    webhook->ports = *ports;
    /* A single server keeps its name, and so need not wait for its own hold after a crash. */
    unsigned char name[sizeof webhook->sender / 2] = {0};
    if (ports->in_cluster)
        randombytes_buf(name, sizeof name);
    sodium_bin2hex(webhook->sender, sizeof webhook->sender, name, sizeof name);
    ask_store(webhook, "open_webhook", json_object(), on_opened);
    return webhook;
}

static void *send_news(void *context) {
    struct webhook *webhook = context;
    delivery_attempt(&webhook->receiver, webhook->news, &webhook->stopping, &webhook->delivery);
    webhook->has_ended = true;
    webhook->ports.wake(webhook->ports.wake_context);
    return NULL;
}

static void on_taken(void *owner, uint64_t unused, const json_t *answer) {
    (void)unused;
    struct webhook *webhook = owner;
    const json_t *news = json_object_get(answer, "news");
    wait_for(webhook, POLL_MS);
    if (!news || webhook->stopping || steady_ms(webhook) - webhook->asked_ms > START_MS)
        return;
    json_decref(webhook->news);
    webhook->news = json_deep_copy(news);
    webhook->has_ended = false;
    if (pthread_create(&webhook->thread, NULL, send_news, webhook) == 0)
        webhook->stage = SENDING;
}

static void on_peeked(void *owner, uint64_t unused, const json_t *answer) {
    (void)unused;
    struct webhook *webhook = owner;
    if (!json_object_get(answer, "wait_ms") || webhook->stopping)
        wait_for(webhook, POLL_MS);
    else if (json_int_at(answer, "wait_ms") > 0)
        wait_for(webhook, json_int_at(answer, "wait_ms"));
    else
        ask_store(webhook, "take_news", json_pack("{si}", "hold_ms", HOLD_MS), on_taken);
}

static void peek(struct webhook *webhook) {
    const struct store_port *store = &webhook->ports.store;
    wait_for(webhook, POLL_MS);
    if (!store->failing(store->self) &&
        store->query(store->self, "peek_news", arguments_of(webhook),
                     (struct store_reply){on_peeked, webhook, 0}))
        webhook->stage = ASKING_STORE;
}

static void on_settled(void *owner, uint64_t unused, const json_t *answer) {
    (void)unused;
    struct webhook *webhook = owner;
    const struct delivery *delivery = &webhook->delivery;
    wait_for(webhook, json_int_at(answer, "wait_ms"));
    if (delivery->outcome == RECEIVER_GONE) {
        webhook->stage = GIVEN_UP;
        log_error("webhook: %s, so it is gone; news waits until a start with a new webhook-url",
                  delivery->summary);
    } else if (delivery->outcome == DELIVERED && webhook->is_failing) {
        log_info("webhook: delivering again");
    } else if (delivery->outcome != DELIVERED && !webhook->stopping) {
        log_warning("webhook: %s (next try in %.1f s)", delivery->summary,
                    (double)json_int_at(answer, "wait_ms") / 1000);
    }
    webhook->is_failing = delivery->outcome != DELIVERED;
}

static void settle(struct webhook *webhook) {
    pthread_join(webhook->thread, NULL);
    const struct delivery *delivery = &webhook->delivery;
    bool delivered = delivery->outcome == DELIVERED;
    ++*(delivered ? &webhook->stats.delivered : &webhook->stats.failed);
    ask_store(webhook, "settle_news",
              json_pack("{sI sb sI}", "delivered",
                        (json_int_t)(delivered ? json_int_at(webhook->news, "id") : 0), "failed",
                        !delivered && delivery->outcome != DELIVERY_PUT_OFF, "wait_ms",
                        (json_int_t)delivery->wait_ms),
              on_settled);
}

int64_t webhook_turn(struct webhook *webhook) {
    if (webhook->stage == SENDING && webhook->has_ended)
        settle(webhook);
    if (webhook->stopping || webhook->stage != WAITING)
        return INT64_MAX;
    if (steady_ms(webhook) >= webhook->due_ms)
        peek(webhook);
    return webhook->due_ms;
}

void webhook_stop(struct webhook *webhook) {
    webhook->stopping = true;
}

bool webhook_is_sending(const struct webhook *webhook) {
    return webhook->stage == SENDING && !webhook->has_ended;
}

void webhook_destroy(struct webhook *webhook) {
    if (webhook->stage == SENDING)
        pthread_join(webhook->thread, NULL);
    json_decref(webhook->news);
    free(webhook);
}

struct webhook_stats webhook_stats(const struct webhook *webhook) {
    return webhook->stats;
}
