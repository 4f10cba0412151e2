/* An admin's rename, passed on to sockets and rooms. */
#include "base/alloc.h"
#include "rooms/room/renaming.h"

void hub_rename_player(struct hub *hub, const struct player *player) {
    struct identity *renamed = identity_create(player);
    hub_read_clock(hub);
    FOR_EACH_LINK(link, hub, player->id, PLAYER_ROOMS)
        renaming_apply(CONTAINER_OF(link, struct person, of_player), renamed);
    identity_release(renamed);
    hub_update_player(hub, player);
}
