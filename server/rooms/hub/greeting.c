/* `hello`: a socket becomes a player, by token, by a proxy's word, by cookie or as a new guest. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "base/names.h"
#include "rooms/common/storage.h"
#include "rooms/hub/commands.h"
#include "rooms/hub/connections.h"
#include "rooms/hub/gate.h"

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

static json_t *token_arguments(const struct client *client) {
    json_t *arguments = json_pack("{ss sI}", "token_hash", client->token_hash, "at",
                                  (json_int_t)hub_unix_ms(client->hub));
    payer_write(client->payer, arguments);
    return arguments;
}

/* Takes the answer of "find_token" or "find_sign_on". False if the `hello` is over, or begins anew.
 */
static bool accept_player(struct client *client, const json_t *answer) {
    struct hub *hub = client->hub;
    hub_read_clock(hub);
    struct player player = player_from_json(json_object_get(answer, "player"));
    /* The answer may be older than a ban or a change of password that was handled meanwhile. */
    if (*hub_last_revocation(hub, player.id) > client->revocations_seen) {
        client_retry(client);
        return false;
    }
    struct refusal why;
    if (storage_check_answer(answer, &why) && (!player.guest || gate_check_guest(hub, &why)) &&
        (!client->says_program || player_check_is_program(&player, &why)))
        return true;
    client_finish(client, &why);
    return false;
}

static void welcome_back(struct client *client, const json_t *answer) {
    int64_t wait_ms =
        connections_identify(client, identity_from_json(json_object_get(answer, "player")));
    if (wait_ms > 0)
        hub_set_task(client->hub, &client->next_message, &client->payer, wait_ms, welcome_late);
    else
        welcome(client, NULL);
}

static void token_found(void *hub, uint64_t socket, const json_t *answer) {
    struct client *client = client_find(hub, socket);
    if (!client || !accept_player(client, answer))
        return;
    storage_write(hub, "touch_token", token_arguments(client), NULL, 0);
    welcome_back(client, answer);
}

static enum outcome greet_by_token(struct client *client, struct refusal *why) {
    client->revocations_seen = client->hub->revocations;
    if (!client_query(client, "find_token", token_arguments(client), token_found, why))
        return OUTCOME_REFUSED;
    return OUTCOME_PENDING;
}

/* `new_player` may be NULL. */
static json_t *sign_on_arguments(const struct client *client, const char *new_player) {
    json_t *arguments = json_pack("{ss ss* sI}", "user", client->proxy_user, "new_player",
                                  new_player, "at", (json_int_t)hub_unix_ms(client->hub));
    if (new_player && client->says_program)
        json_object_set_new(arguments, "program", json_true());
    payer_write(client->payer, arguments);
    return arguments;
}

static void account_added(void *hub, uint64_t socket, const json_t *answer) {
    struct client *client = client_find(hub, socket);
    struct refusal why;
    if (client && storage_check_answer(answer, &why))
        client_retry(client);
    else if (client)
        client_finish(client, &why);
}

static void proxy_user_found(void *owner, uint64_t socket, const json_t *answer) {
    struct hub *hub = owner;
    struct client *client = client_find(hub, socket);
    if (!client)
        return;
    if (strcmp(json_text_at(json_object_get(answer, "error"), "code"), "no_such_player") == 0) {
        char id[ID_SIZE];
        id_generate(&hub->rng, id);
        storage_write(hub, "sign_on", sign_on_arguments(client, id), account_added, socket);
    } else if (accept_player(client, answer)) {
        if (json_bool_at(answer, "stale"))
            storage_write(hub, "sign_on", sign_on_arguments(client, NULL), NULL, 0);
        welcome_back(client, answer);
    }
}

static enum outcome greet_by_proxy(struct client *client, struct refusal *why) {
    client->token_hash[0] = '\0';
    client->revocations_seen = client->hub->revocations;
    if (!client_query(client, "find_sign_on", sign_on_arguments(client, NULL), proxy_user_found,
                      why))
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
    struct player player = {.guest = true, .program = client->says_program};
    if (!gate_check_guest(hub, why) || !name_read(message, &player, why) ||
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
    client->says_program = false;
    if (!json_read_bool(message, "program", OPTIONAL, &client->says_program, why) ||
        !json_read_text(message, "token", OPTIONAL, &token, why) ||
        !json_read_text(message, "name", OPTIONAL, &name, why))
        return OUTCOME_REFUSED;
    if (token)
        token_hash(token, client->token_hash);
    else if (name)
        return greet_new_guest(client, message, why);
    else if (client->proxy_user)
        return greet_by_proxy(client, why);
    else if (!client->token_hash[0])
        return outcome_of(refuse(why, "missing_field", "name",
                                 "\"hello\" needs a \"name\", a \"token\" or a cookie"));
    return greet_by_token(client, why);
}
