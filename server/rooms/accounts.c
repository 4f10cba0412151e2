/* What the API and admins change, passed on to sockets and rooms. */
#include "rooms/announce.h"
#include "rooms/members.h"
#include "rooms/player_index.h"
#include "rooms/presence.h"

static void update_member(struct member *member, struct identity *updated) {
    struct room *room = member->room;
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
    struct player_places places = player_index_find(hub, player->id);
    for (struct client *client = places.clients; client; client = client->next_of_player)
        identity_assign(&client->player, updated);
    for (struct member *member = places.members; member; member = member->next_of_player)
        update_member(member, updated);
    identity_release(updated);
}

/* Closes those of a player's sockets that used this token, or else those that did not. */
static void revoke_sockets(struct hub *hub, const char *player_id, const char *token_hash,
                           bool used) {
    hub_read_clock(hub);
    *hub_last_revocation(hub, player_id) = ++hub->revocations;
    for (struct client *client = player_index_find(hub, player_id).clients; client;
         client = client->next_of_player)
        if ((token_hash && strcmp(client->token_hash, token_hash) == 0) == used)
            client_close(client, CLOSE_LOGGED_OUT, "logged out");
}

void hub_revoke_token(struct hub *hub, const char *player_id, const char *token_hash) {
    revoke_sockets(hub, player_id, token_hash, true);
}

void hub_revoke_player(struct hub *hub, const char *player_id, const char *kept_token_hash) {
    revoke_sockets(hub, player_id, kept_token_hash, false);
}

void hub_remove_player(struct hub *hub, const char *player_id) {
    hub_revoke_player(hub, player_id, NULL);
    for (struct member *member = player_index_find(hub, player_id).members, *next; member;
         member = next) {
        next = member->next_of_player;
        if (!member->covered)
            presence_leave(member);
    }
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
