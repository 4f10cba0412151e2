/* Each player's sockets and members, so that a change to one player visits nobody else. */
#ifndef ROOMS_PLAYER_INDEX_H
#define ROOMS_PLAYER_INDEX_H

#include "rooms/room.h"

/* Each list goes on through `next_of_player`. */
struct player_places {
    struct client *clients;
    struct member *members;
    int member_count;
};

/* A copy, which is empty for a player who is nowhere. */
struct player_places player_index_find(const struct hub *hub, const char *player_id);

/* For a client who is greeted. */
void player_index_add_client(struct client *client);
void player_index_remove_client(struct client *client);
void player_index_add_member(struct member *member);
void player_index_remove_member(struct member *member);

#endif
