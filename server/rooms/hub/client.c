#include "rooms/hub/client.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "rooms/hub/plain_move.h"
#include "rooms/room/room.h"

struct client *client_find(const struct hub *hub, socket_id socket) {
    struct client *client = map_get(&hub->clients, &socket, sizeof socket);
    return client && !client->closing && !hub->stopping ? client : NULL;
}

struct room *client_room(const struct client *client) {
    return client->listener.member ? client->listener.member->room : NULL;
}

void client_count_inbox(struct client *client, size_t size_before) {
    holdings_change(&client->hub->inbox_bytes, client->payer.address,
                    (int64_t)inbox_size(&client->inbox) - (int64_t)size_before);
}

void client_send(struct client *client) {
    outbox_end(&client->hub->outbox);
    outbox_to(&client->hub->outbox, client->socket);
}

/* A game's script can make up codes without end. */
static void count_refusal(struct hub *hub, const char *code) {
    enum { MAX_COUNTED_CODES = 256 };
    if (json_object_size(hub->refusals) >= MAX_COUNTED_CODES &&
        !json_object_get(hub->refusals, code))
        code = "other";
    json_object_set_new(hub->refusals, code, json_integer(json_int_at(hub->refusals, code) + 1));
}

void client_answer(const struct client *client, struct outbox *outbox, int64_t id,
                   const struct refusal *why) {
    struct hub *hub = client->hub;
    bool has_id = id != NO_MESSAGE_ID;
    if (!has_id && !why)
        return;
    struct buffer *out = outbox_begin(outbox, why ? "error" : "ok");
    if (has_id)
        json_write_int(out, "id", id);
    if (why) {
        refusal_write(why, out);
        count_refusal(hub, why->code);
    }
    outbox_end_as(outbox, why ? MESSAGE_ERROR : MESSAGE_OK, id);
    outbox_to(outbox, client->socket);
}

void client_retry(struct client *client) {
    buffer_append(&client->hub->resumed_sockets, &client->socket, sizeof client->socket);
}

void client_retry_all(struct hub *hub, const struct buffer *sockets) {
    buffer_append(&hub->resumed_sockets, sockets->data, sockets->length);
}

bool client_query(const struct client *client, const char *operation, json_t *arguments,
                  void (*call)(void *hub, uint64_t socket, const json_t *answer),
                  struct refusal *why) {
    const struct store_port *store = &client->hub->ports.store;
    return store->query(store->self, operation, arguments,
                        (struct store_reply){call, client->hub, client->socket}) ||
           refuse(why, "busy", NULL, "the server is busy; try again");
}

void client_finish(struct client *client, const struct refusal *why) {
    client_answer(client, &client->hub->outbox, client->waiting_id, why);
    client->waiting = false;
    size_t size_before = inbox_size(&client->inbox);
    if (size_before == 0)
        return;
    inbox_drop_first(&client->inbox);
    client_count_inbox(client, size_before);
    if (client->gone || inbox_size(&client->inbox) > 0)
        client_retry(client);
}
