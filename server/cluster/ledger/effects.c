#include "cluster/ledger/effects.h"

#include "base/alloc.h"
#include "base/json_read.h"

/* `write` has the fields of its arguments and of its answer. */
static void update_player(struct hub *hub, const json_t *write) {
    struct player player = player_from_json(json_object_get(write, "player"));
    hub_update_player(hub, &player);
}

static void revoke_token(struct hub *hub, const json_t *write) {
    hub_revoke_token(hub, json_text_at(write, "player"), json_text_at(write, "token_hash"));
}

static void revoke_older_tokens(struct hub *hub, const json_t *write) {
    if (json_text_at(write, "password_hash")[0])
        hub_revoke_player(hub, json_text_at(write, "player"), json_text_at(write, "token_hash"));
}

static void remove_player(struct hub *hub, const json_t *write) {
    hub_remove_player(hub, json_text_at(write, "player"));
}

/* A ban and a reset leave a notice in the store, which each node's API finds by itself. */
static const struct effect {
    const char *operation;
    void (*apply)(struct hub *hub, const json_t *write);
} effects[] = {
    {"rename_guest", update_player},  {"add_account", update_player},
    {"drop_token", revoke_token},     {"set_secrets", revoke_older_tokens},
    {"delete_player", remove_player},
};

static const struct effect *find_effect(const char *operation) {
    for (size_t i = 0; i < COUNT_OF(effects); i++)
        if (strcmp(effects[i].operation, operation) == 0)
            return &effects[i];
    return NULL;
}

bool effects_follow(const char *operation) {
    return find_effect(operation);
}

void effects_apply(struct hub *hub, const char *operation, const json_t *arguments,
                   const json_t *answer) {
    json_t *both = json_copy((json_t *)arguments);
    json_object_update_missing(both, (json_t *)answer);
    find_effect(operation)->apply(hub, both);
    json_decref(both);
}
