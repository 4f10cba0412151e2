#include "rooms/hub/connections.h"

#include "base/alloc.h"
#include "rooms/hub/delivery.h"
#include "rooms/hub/lobby_watch.h"
#include "rooms/hub/watched_events.h"
#include "rooms/room/presence.h"

#include <stdlib.h>

enum { HELLO_DEADLINE_MS = 30000 };

static void close_ungreeted(struct timer *timer) {
    struct client *client = CONTAINER_OF(timer, struct client, hello_deadline);
    /* A visitor may read the lobby for as long as they like. */
    if (client->watch || client->waiting)
        hub_set_timer(client->hub, timer, HELLO_DEADLINE_MS, close_ungreeted);
    else
        connections_close(client, CLOSE_POLICY, "no hello");
}

struct client *connections_create(struct hub *hub, socket_id socket, const char *address,
                                  const char *cookie_token) {
    struct client *client = alloc_zeroed(1, sizeof *client);
    client->hub = hub;
    client->socket = socket;
    client->listener = (struct listener){.socket = socket, .payer = &client->payer};
    client->player = identity_of_nobody();
    client->payer.address = payer_key(address);
    if (cookie_token && *cookie_token)
        token_hash(cookie_token, client->token_hash);
    map_add(&hub->clients, &socket, sizeof socket, client);
    hub_set_timer(hub, &client->hello_deadline, HELLO_DEADLINE_MS, close_ungreeted);
    return client;
}

int64_t connections_identify(struct client *client, struct identity *player) {
    identity_release(client->player);
    client->player = player;
    client->payer.player = payer_key(player->id);
    timers_cancel(&client->hub->timers, &client->hello_deadline);
    if (player->id[0])
        player_index_add(client->hub, player->id, PLAYER_SOCKETS, &client->of_player);
    return allowances_inherit(client->hub, client->payer, &client->rates);
}

void connections_withdraw(struct client *client) {
    struct hub *hub = client->hub;
    if (!client->closing)
        allowances_bequeath(hub, client->payer, &client->rates);
    client->closing = true;
    if (client->listener.member)
        presence_drop(client->listener.member);
    lobby_watch_stop(client);
    watched_events_remove(client);
    if (!connections_release_if_done(client))
        scheduler_cancel(&hub->scheduler, &client->next_message);
    timers_cancel(&hub->timers, &client->hello_deadline);
}

void connections_destroy(struct client *client) {
    size_t size_before = inbox_size(&client->inbox);
    client->gone = false;
    connections_withdraw(client);
    map_remove(&client->hub->clients, &client->socket, sizeof client->socket);
    if (client->player->id[0])
        player_index_remove(client->hub, client->player->id, PLAYER_SOCKETS, &client->of_player);
    delivery_cancel(client);
    inbox_free(&client->inbox);
    client_count_inbox(client, size_before);
    json_decref(client->new_guest);
    identity_release(client->player);
    free(client->proxy_user);
    free(client);
}

/* What came just before the close counts, such as a `leave`, even if it had to wait its turn. */
static bool has_last_words(const struct client *client) {
    return client->listener.member && inbox_size(&client->inbox) > 0;
}

static void release(struct task *task) {
    connections_destroy(CONTAINER_OF(task, struct client, next_message));
}

bool connections_release_if_done(struct client *client) {
    if (!client->gone || has_last_words(client))
        return false;
    hub_set_task(client->hub, &client->next_message, &client->payer, 0, release);
    return true;
}

void connections_disconnect(struct client *client) {
    client->gone = !client->waiting && has_last_words(client);
    delivery_cancel(client);
    if (client->gone)
        allowances_bequeath(client->hub, client->payer, &client->rates);
    else
        connections_destroy(client);
}

void connections_close(struct client *client, enum close_code code, const char *reason) {
    if (client->closing)
        return;
    outbox_close_socket(&client->hub->outbox, client->socket, code, reason);
    connections_withdraw(client);
}
