#include "rooms/members.h"

#include "base/alloc.h"
#include "rooms/bots.h"
#include "rooms/player_index.h"

#include <stdlib.h>

enum { ID_LIST_MAX = 256 };

struct member *members_add(struct room *room, struct identity *player) {
    struct member *member = alloc_zeroed(1, sizeof *member);
    member->room = room;
    identity_assign(&member->player, player);
    member->seat = NO_SEAT;
    member->level = BOT_NORMAL;
    struct member **link = &room->members;
    while (*link)
        link = &(*link)->next;
    *link = member;
    room->member_count++;
    player_index_add_member(member);
    return member;
}

void members_detach(struct member *member) {
    struct client *client = member->client;
    if (!client)
        return;
    client->member = NULL;
    member->client = NULL;
    if (client->blocked && !client->closing)
        client_retry(client);
}

void members_remove(struct member *member) {
    struct room *room = member->room;
    members_detach(member);
    bots_stop(member);
    timers_cancel(&room->hub->timers, &member->hold);
    if (room->host == member)
        room->host = NULL;
    struct member **link = &room->members;
    while (*link != member)
        link = &(*link)->next;
    *link = member->next;
    room->member_count--;
    player_index_remove_member(member);
    identity_release(member->player);
    free(member);
}

struct member *members_find(const struct room *room, const char *player_id) {
    FOR_EACH_MEMBER(member, room)
        if (strcmp(member->player->id, player_id) == 0)
            return member;
    return NULL;
}

bool members_is_listed(const struct member *member, int *spectators) {
    return member->seat != NO_SEAT || ++*spectators <= ROOM_LISTED_SPECTATORS ||
           member == member->room->host;
}

static size_t id_list_find(const json_t *list, const char *id) {
    size_t index = 0;
    for (; index < json_array_size(list); index++) {
        const char *listed = json_string_value(json_array_get(list, index));
        if (listed && strcmp(listed, id) == 0)
            break;
    }
    return index;
}

bool id_list_has(const json_t *list, const char *id) {
    return id_list_find(list, id) < json_array_size(list);
}

void id_list_set(json_t **list, const char *id, bool present) {
    if (!*list)
        *list = json_array();
    json_array_remove(*list, id_list_find(*list, id));
    if (!present)
        return;
    if (json_array_size(*list) >= ID_LIST_MAX)
        json_array_remove(*list, 0);
    json_array_append_new(*list, json_string(id));
}
