/* Each player's sockets and rooms, so that a change to one player visits nobody else. */
#ifndef ROOMS_PLAYER_INDEX_H
#define ROOMS_PLAYER_INDEX_H

#include "rooms/common/hub_state.h"

enum player_list { PLAYER_SOCKETS, PLAYER_ROOMS, PLAYER_LIST_COUNT };

/* Embed it in its owner, and find the owner with CONTAINER_OF. */
struct player_link {
    struct player_link *next;
};

/* NULL for an empty list. */
struct player_link *player_index_first(const struct hub *hub, const char *player_id,
                                       enum player_list list);
void player_index_add(struct hub *hub, const char *player_id, enum player_list list,
                      struct player_link *link);
void player_index_remove(struct hub *hub, const char *player_id, enum player_list list,
                         const struct player_link *link);

#define FOR_EACH_LINK(name, hub, player_id, list)                                                  \
    for (struct player_link * (name) = player_index_first(hub, player_id, list); (name);           \
         (name) = (name)->next)

#endif
