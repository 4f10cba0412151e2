#include "rooms/hub/lobby_watch.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "rooms/hub/commands.h"
#include "rooms/hub/lobby.h"

#include <stdlib.h>

enum { WATCH_INTERVAL_MS = 1000 };

struct lobby_watch {
    struct client *client;
    struct lobby_page page;
    uint64_t version;
    char sent_hash[TOKEN_HASH_SIZE];
    struct task check;
};

static void send_if_changed(struct lobby_watch *watch) {
    struct hub *hub = watch->client->hub;
    struct buffer fields = {0};
    char hash[TOKEN_HASH_SIZE];
    lobby_write_page(hub->lobby, &watch->page, &fields);
    token_hash(buffer_text(&fields), hash);
    if (strcmp(hash, watch->sent_hash) != 0) {
        json_write_raw(outbox_begin(&hub->outbox, "lobby"), NULL, fields.data, fields.length);
        client_send(watch->client);
        memcpy(watch->sent_hash, hash, sizeof hash);
    }
    watch->version = hub->lobby->version;
    buffer_free(&fields);
}

static void check_page(struct task *task) {
    struct lobby_watch *watch = CONTAINER_OF(task, struct lobby_watch, check);
    struct hub *hub = watch->client->hub;
    if (watch->version != hub->lobby->version)
        send_if_changed(watch);
    hub_set_task(hub, task, &watch->client->payer, WATCH_INTERVAL_MS, check_page);
}

void lobby_watch_stop(struct client *client) {
    if (!client->watch)
        return;
    scheduler_cancel(&client->hub->scheduler, &client->watch->check);
    free(client->watch);
    client->watch = NULL;
}

enum outcome command_watch_lobby(struct client *client, const json_t *message,
                                 struct refusal *why) {
    const char *game = NULL, *cursor = NULL;
    int limit = LOBBY_USUAL_PAGE;
    struct lobby_page page;
    if (!json_read_text(message, "game", OPTIONAL, &game, why) ||
        !json_read_text(message, "cursor", OPTIONAL, &cursor, why) ||
        !json_read_int(message, "limit", OPTIONAL, 1, LOBBY_MAX_PAGE, &limit, why) ||
        !lobby_read_page(client->hub->settings.games, game, cursor, limit, &page, why))
        return OUTCOME_REFUSED;
    lobby_watch_stop(client);
    client->watch = alloc_zeroed(1, sizeof *client->watch);
    *client->watch = (struct lobby_watch){.client = client, .page = page};
    send_if_changed(client->watch);
    hub_set_task(client->hub, &client->watch->check, &client->payer, WATCH_INTERVAL_MS, check_page);
    return OUTCOME_DONE;
}
