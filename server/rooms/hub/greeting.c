/* `hello`: a socket becomes a player, by token, by cookie or as a new guest. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "base/names.h"
#include "rooms/common/storage.h"
#include "rooms/hub/commands.h"
#include "rooms/hub/connections.h"

enum { PROTOCOL_VERSION = 1 };

static void welcome(struct client *client, const char *new_token) {
    struct hub *hub = client->hub;
    struct buffer *out = outbox_begin(&hub->outbox, "welcome");
    json_write_int(out, "protocol", PROTOCOL_VERSION);
    json_write_object(out, "player");
    identity_write_fields(client->player, out);
    json_end_object(out);
    if (new_token)
        json_write_text(out, "token", new_token);
    json_write_text(out, "build", hub->settings.build);
    client_send(client);
    client_finish(client, NULL);
}

static void welcome_late(struct task *task) {
    welcome(CONTAINER_OF(task, struct client, next_message), NULL);
}

static bool check_guests_admitted(const struct hub *hub, struct refusal *why) {
    return hub->settings.guests ||
           refuse(why, "guests_closed", NULL, "this server admits accounts only: log in");
}

static json_t *token_arguments(const struct client *client) {
    json_t *arguments = json_pack("{ss sI}", "token_hash", client->token_hash, "at",
                                  (json_int_t)hub_unix_ms(client->hub));
    payer_write(client->payer, arguments);
    return arguments;
}

static void token_found(void *owner, uint64_t socket, const json_t *answer) {
    struct hub *hub = owner;
    struct client *client = client_find(hub, socket);
    if (!client)
        return;
    hub_read_clock(hub);
    struct player player = player_from_json(json_object_get(answer, "player"));
    /* The answer may be older than a ban or a change of password that was handled meanwhile. */
    if (*hub_last_revocation(hub, player.id) > client->revocations_seen) {
        client_retry(client);
        return;
    }
    struct refusal why;

    if (!storage_check_answer(answer, &why) ||
        (player.guest && !check_guests_admitted(hub, &why))) {
        client_finish(client, &why);
        return;
    }
    storage_write(hub, "touch_token", token_arguments(client), NULL, 0);
    int64_t wait_ms = connections_identify(client, identity_create(&player));
    if (wait_ms > 0)
        hub_set_task(hub, &client->next_message, &client->payer, wait_ms, welcome_late);
    else
        welcome(client, NULL);
}

static enum outcome greet_by_token(struct client *client, struct refusal *why) {
    client->revocations_seen = client->hub->revocations;
    if (!client_query(client, "find_token", token_arguments(client), token_found, why))
        return OUTCOME_REFUSED;
    return OUTCOME_PENDING;
}

static void guest_added(void *owner, uint64_t socket, const json_t *answer) {
    struct client *client = client_find(owner, socket);
    if (!client)
        return;
    hub_read_clock(client->hub);
    struct refusal why;
    json_t *guest = client->new_guest;
    client->new_guest = NULL;
    if (storage_check_answer(answer, &why)) {
        token_hash(json_text_at(guest, "token"), client->token_hash);
        connections_identify(client, identity_from_json(guest));
        welcome(client, json_text_at(guest, "token"));
    } else {
        client_finish(client, &why);
    }
    json_decref(guest);
}

static enum outcome greet_new_guest(struct client *client, const json_t *message,
                                    struct refusal *why) {
    struct hub *hub = client->hub;
    struct player player = {.guest = true};
    if (!check_guests_admitted(hub, why) || !name_read(message, &player, why) ||
        !allowances_take_of_address(hub, client->payer, RATE_NEW_GUESTS, why))
        return OUTCOME_REFUSED;
    char token[TOKEN_SIZE], hash[TOKEN_HASH_SIZE];
    id_generate(&hub->rng, player.id);
    token_generate(&hub->rng, token);
    token_hash(token, hash);
    client->new_guest = player_to_json(&player);
    json_object_set_new(client->new_guest, "token", json_string(token));
    storage_write(hub, "add_guest",
                  json_pack("{so sb ss sI}", "player", player_to_json(&player), "distinct", 1,
                            "token_hash", hash, "at", (json_int_t)hub_unix_ms(hub)),
                  guest_added, client->socket);
    return OUTCOME_PENDING;
}

enum outcome command_hello(struct client *client, const json_t *message, struct refusal *why) {
    const char *token = NULL, *name = NULL;
    if (client->player->id[0])
        return outcome_of(refuse(why, "already_greeted", "type", "\"hello\" was sent already"));
    if (!json_read_text(message, "token", OPTIONAL, &token, why) ||
        !json_read_text(message, "name", OPTIONAL, &name, why))
        return OUTCOME_REFUSED;
    if (token)
        token_hash(token, client->token_hash);
    else if (name)
        return greet_new_guest(client, message, why);
    else if (!client->token_hash[0])
        return outcome_of(refuse(why, "missing_field", "name",
                                 "\"hello\" needs a \"name\", a \"token\" or a cookie"));
    return greet_by_token(client, why);
}
