/* What the API and admins change, passed on to sockets and rooms. */
#include "base/alloc.h"
#include "rooms/hub/connections.h"
#include "rooms/hub/flush.h"
#include "rooms/hub/rooms.h"
#include "rooms/room/expulsion.h"
#include "rooms/room/people.h"

/* A room that they are not in hears only if it shows their name, so that a rename costs little. */
static void update_person(struct person *person, struct identity *updated) {
    const struct room *room = person->room;
    if (!person->member && !(person == room->namesake && person == room->owner) &&
        !(room->keeping && person->points))
        return;
    people_identify(person, updated);
    room_mark(person->room, CHANGE_PEOPLE);
}

void hub_update_player(struct hub *hub, const struct player *player) {
    struct identity *updated = identity_create(player);
    hub_read_clock(hub);
    FOR_EACH_LINK(link, hub, player->id, PLAYER_SOCKETS)
        identity_assign(&CONTAINER_OF(link, struct client, of_player)->player, updated);
    FOR_EACH_LINK(link, hub, player->id, PLAYER_ROOMS)
        update_person(CONTAINER_OF(link, struct person, of_player), updated);
    flush(hub);
    identity_release(updated);
}

/* Closes those of a player's sockets that used this token, or else those that did not. */
static void revoke_sockets(struct hub *hub, const char *player_id, const char *token_hash,
                           bool used, const char *reason) {
    hub_read_clock(hub);
    *hub_last_revocation(hub, player_id) = ++hub->revocations;
    FOR_EACH_LINK(link, hub, player_id, PLAYER_SOCKETS) {
        struct client *client = CONTAINER_OF(link, struct client, of_player);
        if ((token_hash && strcmp(client->token_hash, token_hash) == 0) == used)
            connections_close(client, CLOSE_LOGGED_OUT, reason);
    }
    flush(hub);
}

void hub_revoke_token(struct hub *hub, const char *player_id, const char *token_hash) {
    revoke_sockets(hub, player_id, token_hash, true, "logged out");
}

void hub_revoke_player(struct hub *hub, const char *player_id, const char *kept_token_hash) {
    revoke_sockets(hub, player_id, kept_token_hash, false, "logged out");
}

static void expel_everywhere(struct hub *hub, const char *player_id,
                             void (*expel)(struct person *person)) {
    for (struct player_link *link = player_index_first(hub, player_id, PLAYER_ROOMS), *next; link;
         link = next) {
        next = link->next;
        expel(CONTAINER_OF(link, struct person, of_player));
    }
    flush(hub);
}

void hub_ban_player(struct hub *hub, const char *player_id) {
    revoke_sockets(hub, player_id, NULL, false, "banned");
    expel_everywhere(hub, player_id, expulsion_of_banned);
}

void hub_remove_player(struct hub *hub, const char *player_id) {
    hub_revoke_player(hub, player_id, NULL);
    expel_everywhere(hub, player_id, expulsion_of_deleted);
}

bool hub_close_room(struct hub *hub, const char *typed_code) {
    char code[ROOM_CODE_SIZE];
    struct room *room = hub_parse_code(typed_code, code) ? room_find(hub, code) : NULL;
    if (!room)
        return false;
    hub_read_clock(hub);
    rooms_close(room);
    return true;
}
