#include "rooms/common/identity.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"

#include <stdlib.h>

struct identity *identity_create(const struct player *player) {
    size_t name_size = strlen(player->name) + 1;
    struct identity *identity = alloc_zeroed(1, sizeof *identity + name_size);
    identity->references = 1;
    identity->guest = player->guest;
    identity->program = player->program;
    memcpy(identity->id, player->id, sizeof identity->id);
    memcpy(identity->name, player->name, name_size);
    return identity;
}

struct identity *identity_of_nobody(void) {
    return identity_create(&(struct player){0});
}

static struct player player_of(const char *id, const char *name, bool guest) {
    struct player player = {.guest = guest};
    text_copy(player.id, sizeof player.id, id);
    text_copy(player.name, sizeof player.name, name);
    return player;
}

struct identity *identity_of_deleted(const char *id) {
    struct player player = player_of(id, "?", true);
    struct identity *identity = identity_create(&player);
    identity->deleted = true;
    return identity;
}

struct player identity_to_player(const struct identity *identity) {
    struct player player = player_of(identity->id, identity->name, identity->guest);
    player.program = identity->program;
    return player;
}

struct identity *identity_renamed(const struct identity *identity, const char *name) {
    struct player player = identity_to_player(identity);
    text_copy(player.name, sizeof player.name, name);
    return identity_create(&player);
}

struct identity *identity_from_json(const json_t *object) {
    struct player player = player_from_json(object);
    struct identity *identity = identity_create(&player);
    identity->deleted = json_bool_at(object, "deleted");
    return identity;
}

void identity_assign(struct identity **holder, struct identity *identity) {
    identity->references++;
    identity_release(*holder);
    *holder = identity;
}

void identity_release(struct identity *identity) {
    if (identity && --identity->references == 0)
        free(identity);
}

void identity_write_fields(const struct identity *identity, struct buffer *out) {
    json_write_text(out, "id", identity->id);
    json_write_text(out, "name", identity->name);
    json_write_bool(out, "guest", identity->guest);
    if (identity->program)
        json_write_bool(out, "program", true);
    if (identity->deleted)
        json_write_bool(out, "deleted", true);
}

json_t *identity_to_json(const struct identity *identity) {
    return json_pack("{ss ss sb so* so*}", "id", identity->id, "name", identity->name, "guest",
                     identity->guest, "program", identity->program ? json_true() : NULL, "deleted",
                     identity->deleted ? json_true() : NULL);
}
