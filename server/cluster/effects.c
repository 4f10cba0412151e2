#include "cluster/effects.h"

#include "base/alloc.h"
#include "base/json_read.h"

static void update_player(struct hub *hub, const json_t *arguments) {
    struct player player = player_from_json(json_object_get(arguments, "player"));
    hub_update_player(hub, &player);
}

static void revoke_token(struct hub *hub, const json_t *arguments) {
    hub_revoke_token(hub, json_text_at(arguments, "player"), json_text_at(arguments, "token_hash"));
}

static void revoke_older_tokens(struct hub *hub, const json_t *arguments) {
    if (json_text_at(arguments, "password_hash")[0])
        hub_revoke_player(hub, json_text_at(arguments, "player"),
                          json_text_at(arguments, "token_hash"));
}

static void remove_player(struct hub *hub, const json_t *arguments) {
    hub_remove_player(hub, json_text_at(arguments, "player"));
}

/* A ban and a reset leave a notice in the store, which each node's API finds by itself. */
static const struct effect {
    const char *operation;
    void (*apply)(struct hub *hub, const json_t *arguments);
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

void effects_apply(struct hub *hub, const char *operation, const json_t *arguments) {
    find_effect(operation)->apply(hub, arguments);
}
