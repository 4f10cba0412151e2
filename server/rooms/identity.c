#include "rooms/identity.h"

#include "base/alloc.h"
#include "base/json_write.h"

#include <stdlib.h>

struct identity *identity_create(const struct player *player) {
    size_t name_size = strlen(player->name) + 1;
    struct identity *identity = alloc_zeroed(1, sizeof *identity + name_size);
    identity->references = 1;
    identity->guest = player->guest;
    memcpy(identity->id, player->id, sizeof identity->id);
    memcpy(identity->name, player->name, name_size);
    return identity;
}

struct identity *identity_of_nobody(void) {
    return identity_create(&(struct player){0});
}

struct identity *identity_from_json(const json_t *object) {
    struct player player = player_from_json(object);
    return identity_create(&player);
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
}

json_t *identity_to_json(const struct identity *identity) {
    struct player player = {.guest = identity->guest};
    memcpy(player.id, identity->id, sizeof player.id);
    text_copy(player.name, sizeof player.name, identity->name);
    return player_to_json(&player);
}
