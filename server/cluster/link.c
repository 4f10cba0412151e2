#include "cluster/link.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/log.h"
#include "base/map.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

enum { CALL_TIMEOUT_MS = 1500, RETRY_PAUSE_MS = 200, QUEUE_MAX_BYTES = 128 << 20 };

struct message_queue {
    natsMsg **messages;
    size_t count, capacity, bytes;
};

struct link {
    natsConnection *nats;
    natsSubscription *subscriptions[2];
    char inbox[SUBJECT_SIZE];
    struct timers *timers;
    const int64_t *now_ms;
    void (*wake)(void *context);
    void *wake_context;
    struct map calls;
    uint64_t last_call;
    int64_t last_complaint;
    struct message_queue this_turn;
    pthread_t sender;
    atomic_bool connected;

    pthread_mutex_t lock; /* Guards the rest. */
    pthread_cond_t changed;
    struct message_queue outgoing, incoming;
    int listeners;
    bool closing;
};

/* Takes the message; a full queue loses it, as the network might. */
static void queue_add(struct message_queue *queue, natsMsg *message) {
    if (queue->bytes > QUEUE_MAX_BYTES) {
        natsMsg_Destroy(message);
        return;
    }
    if (queue->count == queue->capacity) {
        queue->capacity = 2 * queue->capacity + 16;
        queue->messages = alloc_resized(queue->messages, queue->capacity, sizeof(void *));
    }
    queue->messages[queue->count++] = message;
    queue->bytes += SUBJECT_SIZE + (size_t)natsMsg_GetDataLength(message);
}

static struct message_queue queue_take(struct message_queue *queue) {
    struct message_queue taken = *queue;
    *queue = (struct message_queue){0};
    return taken;
}

static void queue_free(struct message_queue queue) {
    for (size_t i = 0; i < queue.count; i++)
        natsMsg_Destroy(queue.messages[i]);
    free(queue.messages);
}

/* The library writes to its socket inside a publish, and holds its lock while it reconnects. */
static void *send_messages(void *context) {
    struct link *link = context;
    for (bool last = false; !last;) {
        pthread_mutex_lock(&link->lock);
        while (!link->closing && link->outgoing.count == 0)
            pthread_cond_wait(&link->changed, &link->lock);
        last = link->closing;
        struct message_queue batch = queue_take(&link->outgoing);
        pthread_mutex_unlock(&link->lock);
        link->connected = natsConnection_Status(link->nats) == NATS_CONN_STATUS_CONNECTED;
        for (size_t i = 0; i < batch.count && link->connected; i++)
            natsConnection_PublishMsg(link->nats, batch.messages[i]);
        queue_free(batch);
    }
    return NULL;
}

static void receive_message(natsConnection *nats, natsSubscription *subscription, natsMsg *message,
                            void *context) {
    (void)nats, (void)subscription;
    struct link *link = context;
    pthread_mutex_lock(&link->lock);
    queue_add(&link->incoming, message);
    if (link->incoming.count == 1 && !link->closing)
        link->wake(link->wake_context);
    pthread_mutex_unlock(&link->lock);
}

static void end_listener(void *context) {
    struct link *link = context;
    pthread_mutex_lock(&link->lock);
    link->listeners--;
    pthread_cond_broadcast(&link->changed);
    pthread_mutex_unlock(&link->lock);
}

static void listen_to(struct link *link, const char *prefix) {
    char subjects[SUBJECT_SIZE + 1];
    snprintf(subjects, sizeof subjects, "%s>", prefix);
    natsSubscription **subscription = &link->subscriptions[link->listeners++];
    if (natsConnection_Subscribe(subscription, link->nats, subjects, receive_message, link) !=
            NATS_OK ||
        natsSubscription_SetOnCompleteCB(*subscription, end_listener, link) != NATS_OK) {
        log_error("cannot subscribe to %s", subjects);
        link->listeners--;
    }
}

struct link *link_open(struct nats_connection *connection, const char *process,
                       const struct cluster_settings *settings, struct timers *timers,
                       const int64_t *now_ms) {
    struct link *link = alloc_zeroed(1, sizeof *link);
    link->nats = connection->nats;
    link->timers = timers;
    link->now_ms = now_ms;
    link->wake = settings->wake;
    link->wake_context = settings->wake_context;
    link->connected = true;
    pthread_mutex_init(&link->lock, NULL);
    pthread_cond_init(&link->changed, NULL);
    snprintf(link->inbox, sizeof link->inbox, PROCESS_SUBJECTS "%.*s.", PROCESS_ID_LENGTH, process);
    listen_to(link, link->inbox);
    listen_to(link, SEEN_SUBJECTS);
    if (pthread_create(&link->sender, NULL, send_messages, link) != 0)
        abort();
    return link;
}

void link_stop(struct link *link) {
    link_flush(link);
    pthread_mutex_lock(&link->lock);
    link->closing = true;
    pthread_cond_broadcast(&link->changed);
    pthread_mutex_unlock(&link->lock);
}

void link_close(struct link *link) {
    pthread_join(link->sender, NULL);
    for (size_t i = 0; i < COUNT_OF(link->subscriptions); i++)
        natsSubscription_Destroy(link->subscriptions[i]);
    pthread_mutex_lock(&link->lock);
    while (link->listeners > 0)
        pthread_cond_wait(&link->changed, &link->lock);
    pthread_mutex_unlock(&link->lock);
    queue_free(link->this_turn);
    queue_free(link->incoming);
    map_free(&link->calls, NULL);
    pthread_cond_destroy(&link->changed);
    pthread_mutex_destroy(&link->lock);
    free(link);
}

bool link_is_connected(const struct link *link) {
    return link->connected;
}

void link_flush(struct link *link) {
    if (link->this_turn.count == 0)
        return;
    struct message_queue batch = queue_take(&link->this_turn);
    pthread_mutex_lock(&link->lock);
    for (size_t i = 0; i < batch.count; i++)
        queue_add(&link->outgoing, batch.messages[i]);
    pthread_mutex_unlock(&link->lock);
    pthread_cond_signal(&link->changed);
    free(batch.messages);
}

static natsMsg *add_message(struct link *link, const char *subject, const char *reply,
                            const char *data, size_t length) {
    natsMsg *message = NULL;
    if (natsMsg_Create(&message, subject, reply, data, (int)length) != NATS_OK)
        abort();
    link->this_turn.bytes = 0; /* link_flush checks the bound. */
    queue_add(&link->this_turn, message);
    return message;
}

void link_relay(struct link *link, const char *node, const char *data, size_t length) {
    char subject[SUBJECT_SIZE];
    snprintf(subject, sizeof subject, PROCESS_SUBJECTS "%.*s.relay", PROCESS_ID_LENGTH, node);
    add_message(link, subject, NULL, data, length);
}

static void end_call(struct link_call *call) {
    map_remove(&call->link->calls, &call->id, sizeof call->id);
    timers_cancel(call->link->timers, &call->timer);
    call->id = 0;
}

void link_cancel(struct link_call *call) {
    if (call->id)
        end_call(call);
    buffer_free(&call->data);
}

static void send_call(struct link_call *call);

static void time_out(struct timer *timer) {
    struct link_call *call = CONTAINER_OF(timer, struct link_call, timer);
    if (call->once) {
        end_call(call);
        call->done(call, NULL);
    } else {
        send_call(call);
    }
}

static void send_call(struct link_call *call) {
    struct link *link = call->link;
    char reply[2 * SUBJECT_SIZE];
    snprintf(reply, sizeof reply, "%s%" PRIu64, link->inbox, call->id);
    natsMsg *message = add_message(link, call->subject, reply, call->data.data, call->data.length);
    if (call->header)
        natsMsgHeader_Set(message, call->header, call->header_value);
    if (call->rolls_up)
        natsMsgHeader_Set(message, "Nats-Rollup", "sub");
    timers_set(link->timers, &call->timer,
               *link->now_ms + (link->connected ? CALL_TIMEOUT_MS : RETRY_PAUSE_MS), time_out);
}

void link_call_later(struct link *link, struct link_call *call,
                     void (*done)(struct link_call *call, const json_t *answer)) {
    if (call->id)
        end_call(call);
    call->link = link;
    call->done = done;
    call->id = ++link->last_call;
    map_add(&link->calls, &call->id, sizeof call->id, call);
    timers_set(link->timers, &call->timer, *link->now_ms + RETRY_PAUSE_MS, time_out);
}

void link_call(struct link *link, struct link_call *call,
               void (*done)(struct link_call *call, const json_t *answer)) {
    link_call_later(link, call, done);
    send_call(call);
}

/* No responders, no leader yet and a full disk are all temporary, so the call is made again. */
static void answer_call(struct link *link, uint64_t id, const char *data, size_t length) {
    struct link_call *call = map_get(&link->calls, &id, sizeof id);
    if (!call)
        return;
    json_t *answer = length ? json_loadb(data, length, 0, NULL) : NULL;
    const json_t *error = json_object_get(answer, "error");
    int64_t code = json_int_at(error, "err_code");
    if (answer && (!error || code == ANSWER_WRONG_SEQUENCE || code == ANSWER_NO_MESSAGE)) {
        end_call(call);
        call->done(call, answer);
    } else {
        if (error && code != link->last_complaint)
            log_warning("JetStream refuses for now: %s", json_text_at(error, "description"));
        link->last_complaint = code;
        timers_set(link->timers, &call->timer, *link->now_ms + RETRY_PAUSE_MS, time_out);
    }
    json_decref(answer);
}

static void dispatch(struct link *link, natsMsg *message, const struct link_handlers *handlers) {
    const char *subject = natsMsg_GetSubject(message), *data = natsMsg_GetData(message);
    size_t length = (size_t)natsMsg_GetDataLength(message), prefix = strlen(link->inbox);
    const char *stream, *sequence;
    if (strncmp(subject, link->inbox, prefix) != 0) {
        if (natsMsgHeader_Get(message, "Nats-Stream", &stream) == NATS_OK &&
            natsMsgHeader_Get(message, "Nats-Sequence", &sequence) == NATS_OK)
            handlers->seen(handlers->self, stream, strtoull(sequence, NULL, 10), data, length);
    } else if (strcmp(subject + prefix, "relay") == 0) {
        handlers->relayed(handlers->self, data, length);
    } else {
        answer_call(link, strtoull(subject + prefix, NULL, 10), data, length);
    }
}

void link_deliver(struct link *link, const struct link_handlers *handlers) {
    pthread_mutex_lock(&link->lock);
    struct message_queue batch = queue_take(&link->incoming);
    pthread_mutex_unlock(&link->lock);
    for (size_t i = 0; i < batch.count; i++)
        dispatch(link, batch.messages[i], handlers);
    queue_free(batch);
}
