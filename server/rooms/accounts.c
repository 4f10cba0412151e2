/* What the API and admins change, passed on to sockets and rooms. These are rare, so they look at
 * everyone rather than keep an index. */
#include "rooms/announce.h"
#include "rooms/members.h"
#include "rooms/presence.h"

static void update_client(void *value, void *player) {
    struct client *client = value;
    struct identity *updated = player;
    if (strcmp(client->player->id, updated->id) == 0)
        identity_assign(&client->player, updated);
}

static void update_member(void *value, void *player) {
    struct room *room = value;
    struct identity *updated = player;
    struct member *member = members_find(room, updated->id);
    if (!member)
        return;
    if (strcmp(room->title, member->player->name) == 0)
        room_set_title(room, updated->name);
    identity_assign(&member->player, updated);
    if (member->in_match)
        identity_assign(&room->lineup[member->seat].player, updated);
    room_mark_unsaved(room);
    room_settle(room);
    announce_players(room, NULL);
}

void hub_update_player(struct hub *hub, const struct player *player) {
    struct identity *updated = identity_create(player);
    hub_read_clock(hub);
    map_each(&hub->clients, update_client, updated);
    if (members_count_rooms(hub, player->id) > 0)
        map_each(&hub->rooms, update_member, updated);
    identity_release(updated);
}

struct revocation {
    const char *player_id;  /* NULL: the token's own sockets. */
    const char *token_hash; /* With a player: the one to spare, or NULL. */
};

static void close_if_revoked(void *value, void *context) {
    struct client *client = value;
    const struct revocation *revocation = context;
    bool used_token =
        revocation->token_hash && strcmp(client->token_hash, revocation->token_hash) == 0;
    if (revocation->player_id
            ? strcmp(client->player->id, revocation->player_id) == 0 && !used_token
            : used_token)
        client_close(client, CLOSE_LOGGED_OUT, "logged out");
}

void hub_revoke_token(struct hub *hub, const char *token_hash) {
    hub_read_clock(hub);
    map_each(&hub->clients, close_if_revoked, &(struct revocation){NULL, token_hash});
}

void hub_revoke_player(struct hub *hub, const char *player_id, const char *kept_token_hash) {
    hub_read_clock(hub);
    hub->revocations++;
    map_each(&hub->clients, close_if_revoked, &(struct revocation){player_id, kept_token_hash});
}

static void remove_member(void *room, void *context) {
    const struct revocation *revocation = context;
    struct member *member = members_find(room, revocation->player_id);
    if (member && !member->covered)
        presence_leave(member);
}

void hub_remove_player(struct hub *hub, const char *player_id) {
    hub_revoke_player(hub, player_id, NULL);
    map_each(&hub->rooms, remove_member, &(struct revocation){player_id, NULL});
}

bool hub_close_room(struct hub *hub, const char *typed_code) {
    char code[ROOM_CODE_SIZE];
    struct room *room = hub_parse_code(typed_code, code) ? room_find(hub, code) : NULL;
    if (!room)
        return false;
    hub_read_clock(hub);
    room_close(room);
    return true;
}
