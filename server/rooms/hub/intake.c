/* A message as it arrives: counted, and then handled, kept for its turn or turned away. */
#include "base/json_read.h"
#include "rooms/common/storage.h"
#include "rooms/hub/connections.h"
#include "rooms/hub/dispatch.h"
#include "rooms/hub/flush.h"

enum {
    BYTES_A_TOKEN = 1024,
    INBOX_MAX_BYTES = 1 << 20,
    INBOXES_MAX_BYTES_AN_ADDRESS = 16 << 20,
    INBOXES_MAX_BYTES = 128 << 20
};

/* Enough of a message to answer it. */
static json_t *read_unwanted(const char *text, size_t length) {
    struct refusal why;
    json_t *message = length <= SMALL_MESSAGE_BYTES ? json_read_document(text, length, &why) : NULL;
    return message ? message : json_salvage_int(text, length, "id");
}

static void close_for_flooding(struct client *client, const char *text, size_t length,
                               const struct refusal *why) {
    json_t *message = read_unwanted(text, length);
    client_answer(client, &client->hub->outbox, dispatch_read_id(message), why);
    json_decref(message);
    connections_close(client, CLOSE_POLICY, "too many messages");
    flush(client->hub);
}

static bool inbox_has_room(const struct client *client, size_t length) {
    const struct hub *hub = client->hub;
    size_t size = inbox_size(&client->inbox);
    if (size <= SMALL_MESSAGE_BYTES || !hub->settings.rate_limits)
        return size + length <= INBOX_MAX_BYTES;
    int64_t held = holdings_of(&hub->inbox_bytes, client->payer.address);
    return size + length <= INBOX_MAX_BYTES && held < INBOXES_MAX_BYTES_AN_ADDRESS &&
           holdings_leave_room(held, INBOXES_MAX_BYTES - hub->inbox_bytes.total);
}

static void queue_text(struct client *client, const char *text, size_t length) {
    if (inbox_has_room(client, length)) {
        dispatch_later(client, (struct inbox_message){text, length});
        return;
    }
    struct refusal why;
    refuse(&why, "rate_limited", NULL, "too many messages are waiting for their answers");
    close_for_flooding(client, text, length, &why);
}

static void send_directly(void *context, const struct outbox_message *message, const char *sockets,
                          int socket_count) {
    (void)sockets, (void)socket_count;
    const struct client *client = context;
    outbox_send(message, &client->hub->ports, client->socket);
}

/* The hub's outbox is held up by the disk, so this answer goes around it. */
static void turn_away(struct client *client, const char *text, size_t length) {
    struct hub *hub = client->hub;
    struct refusal why;
    json_t *message = read_unwanted(text, length);
    struct outbox direct = {0};
    bool is_ping = strcmp(json_text_at(message, "type"), "ping") == 0;
    if (is_ping) {
        outbox_begin(&direct, "pong");
        outbox_end(&direct);
        outbox_to(&direct, client->socket);
    } else if (hub->storage_failing) {
        refuse(&why, "storage_failing", NULL, "the server cannot store anything just now");
    } else {
        refuse(&why, "busy", NULL, "the server is waiting for its disk; try again");
    }
    client_answer(client, &direct, dispatch_read_id(message), is_ping ? NULL : &why);
    outbox_seal(&direct, 0);
    outbox_release(&direct, 0, send_directly, client);
    outbox_free(&direct);
    json_decref(message);
}

void hub_receive(struct client *client, const char *text, size_t length) {
    struct hub *hub = client->hub;
    hub_read_clock(hub);
    if (client->closing || hub->stopping)
        return;
    struct refusal why;
    int cost = 1 + (int)(length / BYTES_A_TOKEN);
    if (!allowances_take(hub, &client->rates, RATE_MESSAGES, cost, &why))
        close_for_flooding(client, text, length, &why);
    else if (storage_is_backed_up(hub))
        turn_away(client, text, length);
    else if (!dispatch_now(client, text, length))
        queue_text(client, text, length);
}
