#include "rooms/player_index.h"

#include "base/alloc.h"

#include <stdlib.h>

struct player_places player_index_find(const struct hub *hub, const char *player_id) {
    const struct player_places *places = map_get_text(&hub->players, player_id);
    return places ? *places : (struct player_places){0};
}

static struct player_places *open_places(struct hub *hub, const char *player_id) {
    struct player_places *places = map_get_text(&hub->players, player_id);
    if (!places) {
        places = alloc_zeroed(1, sizeof *places);
        map_add_text(&hub->players, player_id, places);
    }
    return places;
}

static void close_if_empty(struct hub *hub, const char *player_id, struct player_places *places) {
    if (!places->clients && !places->members)
        free(map_remove_text(&hub->players, player_id));
}

void player_index_add_client(struct client *client) {
    struct player_places *places = open_places(client->hub, client->player->id);
    client->next_of_player = places->clients;
    places->clients = client;
}

void player_index_remove_client(struct client *client) {
    struct player_places *places = map_get_text(&client->hub->players, client->player->id);
    struct client **link = &places->clients;
    while (*link != client)
        link = &(*link)->next_of_player;
    *link = client->next_of_player;
    close_if_empty(client->hub, client->player->id, places);
}

void player_index_add_member(struct member *member) {
    struct player_places *places = open_places(member->room->hub, member->player->id);
    member->next_of_player = places->members;
    places->members = member;
    places->member_count++;
}

void player_index_remove_member(struct member *member) {
    struct hub *hub = member->room->hub;
    struct player_places *places = map_get_text(&hub->players, member->player->id);
    struct member **link = &places->members;
    while (*link != member)
        link = &(*link)->next_of_player;
    *link = member->next_of_player;
    places->member_count--;
    close_if_empty(hub, member->player->id, places);
}
