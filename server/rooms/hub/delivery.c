#include "rooms/hub/delivery.h"

#include "base/alloc.h"

#include <stdlib.h>

enum {
    BYTES_A_TURN = 512 << 10,
    SMALL_BYTES = 512,
    BYTES_A_TASK = 8192,
    BACKLOG_MAX_BYTES = 4 << 20,
    LATE_BYTE_WEIGHT = 8 /* So that a turn sends about as much late as on time. */
};

/* One copy, however many wait for it. */
struct late_message {
    int references;
    struct outbox_message message;
    char text[];
};

struct backlog {
    struct client *client;
    struct task task;
    struct buffer messages; /* Pointers to late ones. */
    size_t bytes;
};

static void send_now(const struct hub *hub, socket_id socket,
                     const struct outbox_message *message) {
    outbox_send(message, &hub->ports, socket);
}

static void release(struct late_message *late) {
    if (late && --late->references == 0)
        free(late);
}

/* NULL if there is none. */
static struct late_message *take_first(struct backlog *backlog) {
    struct late_message *late = NULL;
    if (backlog->messages.length > 0) {
        memcpy(&late, backlog->messages.data, sizeof(void *));
        buffer_drop_front(&backlog->messages, sizeof(void *));
        backlog->bytes -= late->message.content.length;
    }
    return late;
}

void delivery_cancel(struct client *client) {
    struct backlog *backlog = client->backlog;
    if (!backlog)
        return;
    for (struct late_message *late; (late = take_first(backlog));)
        release(late);
    scheduler_cancel(&client->hub->scheduler, &backlog->task);
    buffer_free(&backlog->messages);
    free(backlog);
    client->backlog = NULL;
    client->hub->backlog_count--;
}

static void send_late(struct backlog *backlog, size_t least_bytes) {
    struct client *client = backlog->client;
    struct late_message *late;
    for (size_t sent = 0; sent < least_bytes && (late = take_first(backlog)); release(late)) {
        send_now(client->hub, client->socket, &late->message);
        outbox_weigh(&client->hub->outbox,
                     (int64_t)late->message.content.length * LATE_BYTE_WEIGHT);
        sent += late->message.content.length;
    }
}

static void catch_up(struct task *task) {
    struct backlog *backlog = CONTAINER_OF(task, struct backlog, task);
    struct client *client = backlog->client;
    send_late(backlog, BYTES_A_TASK);
    if (backlog->messages.length > 0)
        hub_set_task(client->hub, task, &client->payer, 0, catch_up);
    else
        delivery_cancel(client);
}

static struct late_message *copy_message(const struct outbox_message *message) {
    struct late_message *late = alloc_zeroed(1, sizeof *late + message->content.length);
    late->references = 1;
    late->message = *message;
    late->message.content.text = memcpy(late->text, message->content.text, message->content.length);
    return late;
}

static void hold_back(struct client *client, struct late_message *late) {
    struct hub *hub = client->hub;
    if (!client->backlog) {
        client->backlog = alloc_zeroed(1, sizeof *client->backlog);
        client->backlog->client = client;
        hub->backlog_count++;
        hub_set_task(hub, &client->backlog->task, &client->payer, 0, catch_up);
    }
    struct backlog *backlog = client->backlog;
    if (backlog->bytes > BACKLOG_MAX_BYTES) {
        hub->ports.sockets.close(hub->ports.sockets.self, client->socket, CLOSE_POLICY,
                                 "your room sends more than can be delivered");
        return;
    }
    late->references++;
    backlog->bytes += late->message.content.length;
    buffer_append(&backlog->messages, &late, sizeof(void *));
}

static void deliver(void *context, const struct outbox_message *message, const char *sockets,
                    int socket_count) {
    struct hub *hub = context;
    struct late_message *late = NULL;
    for (int i = 0; i < socket_count; i++) {
        socket_id socket;
        memcpy(&socket, sockets + (size_t)i * sizeof socket, sizeof socket);
        bool fits = hub->delivered_bytes < BYTES_A_TURN || message->content.length <= SMALL_BYTES ||
                    hub->stopping;
        struct client *client =
            fits && hub->backlog_count == 0 ? NULL : map_get(&hub->clients, &socket, sizeof socket);
        if (client && !client->gone && (!fits || client->backlog)) {
            late = late ? late : copy_message(message);
            hold_back(client, late);
        } else {
            hub->delivered_bytes += message->content.length;
            send_now(hub, socket, message);
        }
    }
    release(late);
}

static void send_all_late(void *value, void *context) {
    (void)context;
    struct client *client = value;
    if (client->backlog)
        send_late(client->backlog, SIZE_MAX);
    delivery_cancel(client);
}

void delivery_begin_turn(struct hub *hub) {
    hub->delivered_bytes = 0;
    if (hub->stopping && hub->backlog_count > 0)
        map_each(&hub->clients, send_all_late, NULL);
}

void delivery_release(struct hub *hub) {
    const struct store_port *store = &hub->ports.store;
    outbox_release(&hub->outbox, store->committed(store->self), deliver, hub);
}
