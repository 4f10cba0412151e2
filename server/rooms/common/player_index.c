#include "rooms/common/player_index.h"

#include "base/alloc.h"

#include <stdlib.h>

struct player_lists {
    struct player_link *first[PLAYER_LIST_COUNT];
};

struct player_link *player_index_first(const struct hub *hub, const char *player_id,
                                       enum player_list list) {
    const struct player_lists *lists = map_get_text(&hub->players, player_id);
    return lists ? lists->first[list] : NULL;
}

void player_index_add(struct hub *hub, const char *player_id, enum player_list list,
                      struct player_link *link) {
    struct player_lists *lists = map_get_text(&hub->players, player_id);
    if (!lists) {
        lists = alloc_zeroed(1, sizeof *lists);
        map_add_text(&hub->players, player_id, lists);
    }
    link->next = lists->first[list];
    lists->first[list] = link;
}

void player_index_remove(struct hub *hub, const char *player_id, enum player_list list,
                         const struct player_link *link) {
    struct player_lists *lists = map_get_text(&hub->players, player_id);
    struct player_link **at = &lists->first[list];
    while (*at != link)
        at = &(*at)->next;
    *at = link->next;
    if (!lists->first[PLAYER_SOCKETS] && !lists->first[PLAYER_ROOMS])
        free(map_remove_text(&hub->players, player_id));
}
