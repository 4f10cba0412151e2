#include "cluster/nats/threads.h"

#include "base/alloc.h"
#include "base/log.h"

#include <pthread.h>
#include <stdlib.h>

enum { QUEUE_MAX_BYTES = 128 << 20 };

struct message_queue {
    natsMsg **messages;
    size_t count, capacity, bytes;
};

struct nats_threads {
    const struct cluster_settings *settings;
    char inbox[SUBJECT_SIZE];
    struct message_queue this_turn;
    pthread_t sender;
    atomic_bool connected;

    /* The sender's, while it runs. */
    struct nats_connection connection;
    natsSubscription *subscriptions[2];
    struct refusal last_trouble;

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

static void receive_message(natsConnection *nats, natsSubscription *subscription, natsMsg *message,
                            void *context) {
    (void)nats, (void)subscription;
    struct nats_threads *threads = context;
    pthread_mutex_lock(&threads->lock);
    queue_add(&threads->incoming, message);
    if (threads->incoming.count == 1 && !threads->closing)
        threads->settings->wake(threads->settings->wake_context);
    pthread_mutex_unlock(&threads->lock);
}

static void count_listener(struct nats_threads *threads, int change) {
    pthread_mutex_lock(&threads->lock);
    threads->listeners += change;
    pthread_cond_broadcast(&threads->changed);
    pthread_mutex_unlock(&threads->lock);
}

static void end_listener(void *threads) {
    count_listener(threads, -1);
}

static bool listen_to(struct nats_threads *threads, natsSubscription **subscription,
                      const char *prefix) {
    char subjects[SUBJECT_SIZE + 1];
    snprintf(subjects, sizeof subjects, "%s>", prefix);
    bool listens =
        natsConnection_Subscribe(subscription, threads->connection.nats, subjects, receive_message,
                                 threads) == NATS_OK &&
        natsSubscription_SetOnCompleteCB(*subscription, end_listener, threads) == NATS_OK;
    count_listener(threads, listens);
    return listens;
}

static void hang_up(struct nats_threads *threads) {
    for (size_t i = 0; i < COUNT_OF(threads->subscriptions); i++) {
        natsSubscription_Destroy(threads->subscriptions[i]);
        threads->subscriptions[i] = NULL;
    }
    nats_connection_close(&threads->connection);
}

static void subscribe(struct nats_threads *threads) {
    if (!listen_to(threads, &threads->subscriptions[0], threads->inbox) ||
        !listen_to(threads, &threads->subscriptions[1], SEEN_SUBJECTS))
        hang_up(threads);
}

static void note_trouble(struct nats_threads *threads, const struct refusal *why) {
    if (strcmp(why->message, threads->last_trouble.message) != 0)
        log_error("%s; trying again", why->message);
    threads->last_trouble = *why;
    threads->connected = false;
    hang_up(threads);
}

/* The library gives up after the same refusal of its credentials twice, and after any error that it
 * does not know, such as that for a message past a limit that was lowered. */
static void keep_connected(struct nats_threads *threads) {
    struct refusal why;
    if (threads->connection.nats && !nats_connection_check(&threads->connection, &why))
        note_trouble(threads, &why);
    if (!threads->connection.nats) {
        if (nats_connection_try(&threads->connection, threads->settings, &why)) {
            log_info("connected to NATS again");
            threads->last_trouble = (struct refusal){0};
            subscribe(threads);
        } else {
            note_trouble(threads, &why);
        }
    }
    threads->connected =
        natsConnection_Status(threads->connection.nats) == NATS_CONN_STATUS_CONNECTED;
}

/* The library writes to its socket inside a publish, and holds its lock while it reconnects. */
static void *send_messages(void *context) {
    struct nats_threads *threads = context;
    for (bool last = false; !last;) {
        pthread_mutex_lock(&threads->lock);
        while (!threads->closing && threads->outgoing.count == 0)
            pthread_cond_wait(&threads->changed, &threads->lock);
        last = threads->closing;
        struct message_queue batch = queue_take(&threads->outgoing);
        pthread_mutex_unlock(&threads->lock);
        if (!last)
            keep_connected(threads);
        for (size_t i = 0; i < batch.count && threads->connected; i++)
            if (natsConnection_PublishMsg(threads->connection.nats, batch.messages[i]) ==
                NATS_MAX_PAYLOAD)
                log_error("a message of %d bytes is over NATS's max_payload",
                          natsMsg_GetDataLength(batch.messages[i]));
        queue_free(batch);
    }
    return NULL;
}

struct nats_threads *nats_threads_start(struct nats_connection connection, const char *process,
                                        const struct cluster_settings *settings) {
    struct nats_threads *threads = alloc_zeroed(1, sizeof *threads);
    threads->connection = connection;
    threads->settings = settings;
    threads->connected = true;
    pthread_mutex_init(&threads->lock, NULL);
    pthread_cond_init(&threads->changed, NULL);
    names_write_inbox(process, threads->inbox);
    subscribe(threads);
    if (pthread_create(&threads->sender, NULL, send_messages, threads) != 0)
        abort();
    return threads;
}

static void port_send(void *self, const struct nats_message *message) {
    struct nats_threads *threads = self;
    natsMsg *copy = NULL;
    if (natsMsg_Create(&copy, message->subject, message->reply, message->data,
                       (int)message->length) != NATS_OK)
        abort();
    if (message->header)
        natsMsgHeader_Set(copy, message->header, message->header_value);
    if (message->rolls_up)
        natsMsgHeader_Set(copy, "Nats-Rollup", "sub");
    threads->this_turn.bytes = 0; /* The flush checks the bound. */
    queue_add(&threads->this_turn, copy);
}

static void port_flush(void *self) {
    struct nats_threads *threads = self;
    if (threads->this_turn.count == 0)
        return;
    struct message_queue batch = queue_take(&threads->this_turn);
    pthread_mutex_lock(&threads->lock);
    for (size_t i = 0; i < batch.count; i++)
        queue_add(&threads->outgoing, batch.messages[i]);
    pthread_mutex_unlock(&threads->lock);
    pthread_cond_broadcast(&threads->changed);
    free(batch.messages);
}

static struct nats_message read_message(natsMsg *received) {
    struct nats_message message = {.subject = natsMsg_GetSubject(received),
                                   .reply = natsMsg_GetReply(received),
                                   .data = natsMsg_GetData(received),
                                   .length = (size_t)natsMsg_GetDataLength(received)};
    const char *sequence;
    if (strncmp(message.subject, SEEN_SUBJECTS, strlen(SEEN_SUBJECTS)) == 0 &&
        natsMsgHeader_Get(received, "Nats-Sequence", &sequence) == NATS_OK &&
        natsMsgHeader_Get(received, "Nats-Stream", &message.stream) == NATS_OK)
        message.sequence = strtoull(sequence, NULL, 10);
    return message;
}

static void port_deliver(void *self, void (*take)(void *context, const struct nats_message *),
                         void *context) {
    struct nats_threads *threads = self;
    pthread_mutex_lock(&threads->lock);
    struct message_queue batch = queue_take(&threads->incoming);
    pthread_mutex_unlock(&threads->lock);
    for (size_t i = 0; i < batch.count; i++) {
        struct nats_message message = read_message(batch.messages[i]);
        take(context, &message);
    }
    queue_free(batch);
}

static bool port_is_connected(void *threads) {
    return ((const struct nats_threads *)threads)->connected;
}

struct transport nats_threads_transport(struct nats_threads *threads) {
    return (struct transport){threads, port_send, port_flush, port_deliver, port_is_connected};
}

void nats_threads_stop(struct nats_threads *threads) {
    port_flush(threads);
    pthread_mutex_lock(&threads->lock);
    threads->closing = true;
    pthread_cond_broadcast(&threads->changed);
    pthread_mutex_unlock(&threads->lock);
}

void nats_threads_destroy(struct nats_threads *threads) {
    pthread_join(threads->sender, NULL);
    hang_up(threads);
    pthread_mutex_lock(&threads->lock);
    while (threads->listeners > 0)
        pthread_cond_wait(&threads->changed, &threads->lock);
    pthread_mutex_unlock(&threads->lock);
    queue_free(threads->this_turn);
    queue_free(threads->incoming);
    pthread_cond_destroy(&threads->changed);
    pthread_mutex_destroy(&threads->lock);
    free(threads);
}
