#include "rooms/client.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "rooms/commands.h"
#include "rooms/plain_move.h"
#include "rooms/play.h"
#include "rooms/player_index.h"
#include "rooms/presence.h"

#include <stdlib.h>

enum { HELLO_DEADLINE_MS = 30000, BYTES_A_TOKEN = 1024, BEHIND_RETRY_MS = 50 };
enum {
    SMALL_BYTES = 4096, /* Parsing more takes a good part of a slice of the loop's time. */
    INBOX_MAX_BYTES = 1 << 20,
    INBOXES_MAX_BYTES_AN_ADDRESS = 16 << 20,
    INBOXES_MAX_BYTES = 128 << 20
};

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
    struct client *client = alloc_zeroed(1, sizeof *client);
    client->hub = hub;
    client->socket = socket;
    client->player = identity_of_nobody();
    client->payer.address = payer_key(address);
    if (cookie_token && *cookie_token)
        token_hash(cookie_token, client->token_hash);
    map_add(&hub->clients, &socket, sizeof socket, client);
    hub_set_timer(hub, &client->hello_deadline, HELLO_DEADLINE_MS, close_ungreeted);
    return client;
}

int64_t client_identify(struct client *client, struct identity *player) {
    identity_release(client->player);
    client->player = player;
    client->payer.player = payer_key(player->id);
    timers_cancel(&client->hub->timers, &client->hello_deadline);
    if (player->id[0])
        player_index_add_client(client);
    return allowances_inherit(client->hub, client->payer, &client->rates);
}

void client_withdraw(struct client *client) {
    struct hub *hub = client->hub;
    if (!client->closing)
        allowances_bequeath(hub, client->payer, &client->rates);
    client->closing = true;
    if (client->member)
        presence_drop(client->member);
    lobby_unwatch(client);
    if (!client->gone) /* Else that task is what frees it. */
        scheduler_cancel(&hub->scheduler, &client->next_message);
    timers_cancel(&hub->timers, &client->hello_deadline);
}

static void count_inbox(struct client *client, size_t size_before) {
    holdings_change(&client->hub->inbox_bytes, client->payer.address,
                    (int64_t)inbox_size(&client->inbox) - (int64_t)size_before);
}

void client_destroy(struct client *client) {
    size_t size_before = inbox_size(&client->inbox);
    client->gone = false;
    client_withdraw(client);
    map_remove(&client->hub->clients, &client->socket, sizeof client->socket);
    if (client->player->id[0])
        player_index_remove_client(client);
    inbox_free(&client->inbox);
    count_inbox(client, size_before);
    json_decref(client->new_guest);
    identity_release(client->player);
    free(client);
}

/* A `leave` or a move that came just before the close counts, even if it had to wait its turn. */
static bool has_last_words(const struct client *client) {
    size_t size = inbox_size(&client->inbox);
    return client->member && !client->waiting && size > 0 && size <= SMALL_BYTES;
}

void client_disconnect(struct client *client) {
    client->gone = has_last_words(client);
    if (client->gone)
        allowances_bequeath(client->hub, client->payer, &client->rates);
    else
        client_destroy(client);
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

static void handle_next(struct task *task);

static void handle_next_in(struct client *client, int64_t delay_ms) {
    hub_set_task(client->hub, &client->next_message, &client->payer, delay_ms, handle_next);
}

static void finish(struct client *client, int64_t id, const struct refusal *why) {
    answer(client->hub, &client->hub->outbox, client->socket, id, why);
    client->waiting = false;
    size_t size_before = inbox_size(&client->inbox);
    if (size_before == 0)
        return;
    inbox_drop_first(&client->inbox);
    count_inbox(client, size_before);
    if (inbox_size(&client->inbox) > 0 && !client->closing)
        handle_next_in(client, 0);
}

void client_finish(struct client *client, const struct refusal *why) {
    finish(client, client->waiting_id, why);
}

void client_retry(struct client *client) {
    client->blocked = false;
    handle_next_in(client, 0);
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
    if (client->waiting)
        client->waiting_id = id;
    else
        finish(client, id, outcome == OUTCOME_DONE ? NULL : why);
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

    return true;
}

static void handle_text(struct client *client, const char *text, size_t length) {
    if (run_plain_move(client, text, length))
        return;
    struct refusal why;
    json_t *message = json_read_document(text, length, &why);
    enum outcome outcome = OUTCOME_REFUSED;
    if (!message)
        message = json_salvage_int(text, length, "id");
    else if (check_id(message, &why))
        outcome = commands_run(client, message, &why);
    settle(client, outcome, id_of(message), &why);
    json_decref(message);
}

static void keep(struct client *client, struct inbox_message message) {
    size_t size_before = inbox_size(&client->inbox);
    inbox_add(&client->inbox, message);
    count_inbox(client, size_before);
    if (size_before == 0 && !client->waiting && !client->closing)
        handle_next_in(client, 0);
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
    finish(client, NO_MESSAGE_ID, NULL);
}

void hub_ask_report(struct client *client) {
    if (client->closing)
        return;
    if (inbox_size(&client->inbox) > 0)
        keep(client, (struct inbox_message){0});
    else
        send_report(client);
}

struct client *hub_connect_as(struct hub *hub, socket_id socket, const char *address,
                              const json_t *report) {
    struct client *client = hub_connect(hub, socket, address, NULL);
    text_copy(client->token_hash, sizeof client->token_hash, json_text_at(report, "token_hash"));
    client_identify(client, identity_from_json(json_object_get(report, "player")));
    return client;
}

/* Whoever stores too much, or does not read what they have asked for, gets no more for a while. */
static int64_t wait_ms(struct client *client) {
    const struct socket_port *sockets = &client->hub->ports.sockets;
    if (sockets->is_behind && sockets->is_behind(sockets->self, client->socket))
        return BEHIND_RETRY_MS;
    return allowances_storage_wait_ms(client->hub, client->payer);
}

static void handle_next(struct task *task) {
    struct client *client = CONTAINER_OF(task, struct client, next_message);
    int64_t delay_ms = wait_ms(client);
    if (client->gone && (delay_ms > 0 || !has_last_words(client))) {
        client_destroy(client);
        return;
    }
    struct inbox_message message = inbox_first(&client->inbox);
    if (delay_ms > 0)
        handle_next_in(client, delay_ms);
    else if (message.text)
        handle_text(client, message.text, message.length);
    else
        send_report(client);
    if (client->gone && !has_last_words(client))
        client_destroy(client);
}

/* Enough of a message to answer it. */
static json_t *read_unwanted(const char *text, size_t length) {
    struct refusal why;
    json_t *message = length <= SMALL_BYTES ? json_read_document(text, length, &why) : NULL;
    return message ? message : json_salvage_int(text, length, "id");
}

static void close_for_flooding(struct client *client, const char *text, size_t length,
                               const struct refusal *why) {
    json_t *message = read_unwanted(text, length);
    answer(client->hub, &client->hub->outbox, client->socket, id_of(message), why);
    json_decref(message);
    client_close(client, CLOSE_POLICY, "too many messages");
}

static bool inbox_has_room(const struct client *client, size_t length) {
    const struct hub *hub = client->hub;
    size_t size = inbox_size(&client->inbox);
    if (size <= SMALL_BYTES || !hub->settings.rate_limits)
        return size + length <= INBOX_MAX_BYTES;
    int64_t held = holdings_of(&hub->inbox_bytes, client->payer.address);
    return size + length <= INBOX_MAX_BYTES && held < INBOXES_MAX_BYTES_AN_ADDRESS &&
           holdings_leave_room(held, INBOXES_MAX_BYTES - hub->inbox_bytes.total);
}

static void queue_text(struct client *client, const char *text, size_t length) {
    if (inbox_has_room(client, length)) {
        keep(client, (struct inbox_message){text, length});
        return;
    }
    struct refusal why;
    refuse(&why, "rate_limited", NULL, "too many messages are waiting for their answers");
    close_for_flooding(client, text, length, &why);
}

static void handle_on_the_spot(struct client *client, const char *text, size_t length) {
    struct scheduler *scheduler = &client->hub->scheduler;
    int64_t began_ns = scheduler_now_ns(scheduler);
    client->hub->payer = client->payer;
    handle_text(client, text, length);
    if (client->waiting)
        keep(client, (struct inbox_message){text, length});
    scheduler_spend(scheduler, began_ns);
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
    outbox_release(&direct, 0, &hub->ports.sockets, &(int64_t){INT64_MAX});
    outbox_free(&direct);
    json_decref(message);
}

void client_receive(struct client *client, const char *text, size_t length) {
    struct hub *hub = client->hub;
    if (client->closing || hub->stopping)
        return;
    struct refusal why;
    int cost = 1 + (int)(length / BYTES_A_TOKEN);
    if (!allowances_take(hub, &client->rates, RATE_MESSAGES, cost, &why))
        close_for_flooding(client, text, length, &why);
    else if (hub_is_backed_up(hub))
        turn_away(client, text, length);
    else if (inbox_size(&client->inbox) > 0 || length > SMALL_BYTES || !hub_has_time(hub) ||
             wait_ms(client) > 0)
        queue_text(client, text, length);
    else
        handle_on_the_spot(client, text, length);
}
