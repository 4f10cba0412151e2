#include "rooms/client.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "rooms/commands.h"
#include "rooms/plain_move.h"
#include "rooms/play.h"
#include "rooms/presence.h"

#include <stdlib.h>

enum { HELLO_DEADLINE_MS = 30000, INBOX_MAX_BYTES = 1 << 20, BYTES_A_TOKEN = 1024 };
#define REPORT_IN_INBOX UINT32_MAX /* In place of a message's length. */

/* Ten times what a record player sends. */
static const struct rate_rule message_rate = {.burst = 600, .interval_ms = 10};

static void close_ungreeted(struct timer *timer) {
    struct client *client = CONTAINER_OF(timer, struct client, hello_deadline);
    /* A visitor may read the lobby for as long as they like. */
    if (client->watch || client->waiting)
        hub_set_timer(client->hub, timer, HELLO_DEADLINE_MS, close_ungreeted);
    else
        client_close(client, CLOSE_POLICY, "no hello");
}

struct client *client_create(struct hub *hub, socket_id socket, const char *address,
                             const char *cookie_token) {
    size_t address_size = strnlen(address, ADDRESS_SIZE - 1) + 1;
    struct client *client = alloc_zeroed(1, sizeof *client + address_size);
    client->hub = hub;
    client->socket = socket;
    client->player = identity_of_nobody();
    text_copy(client->address, address_size, address);
    if (cookie_token && *cookie_token)
        token_hash(cookie_token, client->token_hash);
    map_add(&hub->clients, &socket, sizeof socket, client);
    hub_set_timer(hub, &client->hello_deadline, HELLO_DEADLINE_MS, close_ungreeted);
    return client;
}

void client_withdraw(struct client *client) {
    client->closing = true;
    if (client->member)
        presence_drop(client->member);
    lobby_unwatch(client);
    timers_cancel(&client->hub->timers, &client->next_message);
    timers_cancel(&client->hub->timers, &client->hello_deadline);
}

void client_destroy(struct client *client) {
    client_withdraw(client);
    map_remove(&client->hub->clients, &client->socket, sizeof client->socket);
    json_decref(client->request);
    identity_release(client->player);
    buffer_free(&client->inbox);
    free(client);
}

void client_close(struct client *client, enum close_code code, const char *reason) {
    if (client->closing)
        return;
    outbox_close_socket(&client->hub->outbox, client->socket, code, reason);
    client_withdraw(client);
}

struct client *client_find(const struct hub *hub, socket_id socket) {
    struct client *client = map_get(&hub->clients, &socket, sizeof socket);
    return client && !client->closing && !hub->stopping ? client : NULL;
}

void client_send(struct client *client) {
    outbox_end(&client->hub->outbox);
    outbox_to(&client->hub->outbox, client->socket);
}

static int64_t id_of(const json_t *message) {
    struct refusal why;
    int64_t id = NO_MESSAGE_ID;
    json_read_int64(message, "id", OPTIONAL, -INT64_MAX, NO_MESSAGE_ID - 1, &id, &why);
    return id;
}

static void answer(struct hub *hub, struct outbox *outbox, socket_id socket, int64_t id,
                   const struct refusal *why) {
    bool has_id = id != NO_MESSAGE_ID;
    if (!has_id && !why)
        return;
    struct buffer *out = outbox_begin(outbox, why ? "error" : "ok");
    if (has_id)
        json_write_int(out, "id", id);
    if (why) {
        refusal_write(why, out);
        json_object_set_new(hub->refusals, why->code,
                            json_integer(json_int_at(hub->refusals, why->code) + 1));
    }
    outbox_end(outbox);
    outbox_to(outbox, socket);
}

static void handle_next(struct timer *timer);

static void finish(struct client *client, int64_t id, const struct refusal *why) {
    answer(client->hub, &client->hub->outbox, client->socket, id, why);
    json_decref(client->request);
    client->request = NULL;
    client->waiting = false;
    if (client->inbox.length && !client->closing)
        hub_set_timer(client->hub, &client->next_message, 0, handle_next);
}

void client_finish(struct client *client, const struct refusal *why) {
    finish(client, id_of(client->request), why);
}

void client_retry(struct client *client) {
    client->blocked = false;
    hub_set_timer(client->hub, &client->next_message, 0, handle_next);
}

static bool check_id(const json_t *message, struct refusal *why) {
    const json_t *value = json_object_get(message, "id");
    return !value || json_is_null(value) || id_of(message) != NO_MESSAGE_ID ||
           refuse(why, "bad_field", "id", "\"id\" must be a whole number of at most 18 digits");
}

static void settle(struct client *client, enum outcome outcome, int64_t id,
                   const struct refusal *why) {
    client->blocked = outcome == OUTCOME_BLOCKED;
    client->waiting = client->blocked || outcome == OUTCOME_PENDING;
    if (!client->waiting)
        finish(client, id, outcome == OUTCOME_DONE ? NULL : why);
}

static void run_request(struct client *client) {
    struct refusal why;
    enum outcome outcome = check_id(client->request, &why)
                               ? commands_run(client, client->request, &why)
                               : OUTCOME_REFUSED;
    settle(client, outcome, id_of(client->request), &why);
}

/* False, with nothing done, unless the text is a plain move. */
static bool run_plain_move(struct client *client, const char *text, size_t length) {
    const struct room *room = client->member ? client->member->room : NULL;
    struct refusal why;
    struct move move;
    int64_t id;
    if (!room || !room->match ||
        !plain_move_read(room->match->game->moves, room->match_id, text, length, &move, &id))
        return false;
    settle(client, play_move(client->member, &move, client, &why), id, &why);
    if (client->waiting)
        client->request = json_read_document(text, length, &why);
    return true;
}

static void handle_text(struct client *client, const char *text, size_t length) {
    if (run_plain_move(client, text, length))
        return;
    struct refusal why;
    client->request = json_read_document(text, length, &why);
    if (client->request) {
        run_request(client);
        return;
    }
    client->request = json_salvage_int(text, length, "id");
    client_finish(client, &why);
}

static void send_report(struct client *client) {
    struct outbox *outbox = &client->hub->outbox;
    struct buffer *out = outbox_begin(outbox, "report");
    json_t *player = client->player->id[0] ? identity_to_json(client->player) : NULL;
    json_write_value(out, "player", player);
    json_write_text(out, "token_hash", client->token_hash);
    json_write_text(out, "room", client->member ? client->member->room->code : NULL);
    outbox_end_report(outbox);
    outbox_to(outbox, client->socket);
    json_decref(player);
    client_finish(client, NULL);
}

void hub_ask_report(struct client *client) {
    uint32_t marker = REPORT_IN_INBOX;
    if (client->closing)
        return;
    if (client->waiting || client->inbox.length)
        buffer_append(&client->inbox, &marker, sizeof marker);
    else
        send_report(client);
}

struct client *hub_connect_as(struct hub *hub, socket_id socket, const char *address,
                              const json_t *report) {
    struct client *client = hub_connect(hub, socket, address, NULL);
    identity_release(client->player);
    client->player = identity_from_json(json_object_get(report, "player"));
    text_copy(client->token_hash, sizeof client->token_hash, json_text_at(report, "token_hash"));
    timers_cancel(&hub->timers, &client->hello_deadline);
    return client;
}

static void handle_next(struct timer *timer) {
    struct client *client = CONTAINER_OF(timer, struct client, next_message);
    if (client->request) {
        run_request(client);
        return;
    }
    uint32_t length;
    memcpy(&length, client->inbox.data + client->inbox_read, sizeof length);
    const char *text = client->inbox.data + client->inbox_read + sizeof length;
    client->inbox_read += (uint32_t)sizeof length + (length == REPORT_IN_INBOX ? 0 : length);
    struct buffer emptied = {0};
    if (client->inbox_read == client->inbox.length) {
        emptied = client->inbox;
        client->inbox = (struct buffer){0};
        client->inbox_read = 0;
    }
    if (length == REPORT_IN_INBOX)
        send_report(client);
    else
        handle_text(client, text, length);
    buffer_free(&emptied);
}

/* Enough of a message to answer it. */
static json_t *read_unwanted(const char *text, size_t length) {
    struct refusal why;
    json_t *message = json_read_document(text, length, &why);
    return message ? message : json_salvage_int(text, length, "id");
}

static void close_for_flooding(struct client *client, const char *text, size_t length) {
    struct refusal why;
    json_t *message = read_unwanted(text, length);
    refuse_past(&why, 1000 / message_rate.interval_ms, "rate_limited", NULL,
                "too many messages: at most %d a second", 1000 / message_rate.interval_ms);
    answer(client->hub, &client->hub->outbox, client->socket, id_of(message), &why);
    json_decref(message);
    client_close(client, CLOSE_POLICY, "too many messages");
}

static void queue_text(struct client *client, const char *text, size_t length) {
    if (client->inbox.length + length > INBOX_MAX_BYTES) {
        buffer_drop_front(&client->inbox, client->inbox_read);
        client->inbox_read = 0;
    }
    if (client->inbox.length + length > INBOX_MAX_BYTES) {
        close_for_flooding(client, text, length);
        return;
    }
    uint32_t stored_length = (uint32_t)length;
    buffer_append(&client->inbox, &stored_length, sizeof stored_length);
    buffer_append(&client->inbox, text, length);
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
    answer(hub, &direct, client->socket, id_of(message), is_ping ? NULL : &why);
    outbox_seal(&direct, 0);
    outbox_release(&direct, 0, &hub->ports.sockets);
    outbox_free(&direct);
    json_decref(message);
}

void client_receive(struct client *client, const char *text, size_t length) {
    struct hub *hub = client->hub;
    if (client->closing || hub->stopping)
        return;
    int cost = 1 + (int)(length / BYTES_A_TOKEN);
    if (hub->settings.rate_limits && !rate_take(&client->messages, message_rate, cost, hub->now_ms))
        close_for_flooding(client, text, length);
    else if (hub_is_backed_up(hub))
        turn_away(client, text, length);
    else if (client->waiting || client->inbox.length)
        queue_text(client, text, length);
    else
        handle_text(client, text, length);
}
