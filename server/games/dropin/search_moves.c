#include "games/dropin/search_parts.h"

#include "base/alloc.h"

#include <stdlib.h>

enum world_status search_list_moves(const struct search *search, int seat, struct move_list *list) {
    *list = (struct move_list){0};
    int listed = 0;
    enum world_status status = world_list_moves(search->world, seat, &listed);
    if (status != WORLD_OK || listed == 0)
        return status;
    int wanted = listed < SEARCH_MAX_MOVES ? listed : SEARCH_MAX_MOVES;
    int *unpicked = alloc_resized(NULL, (size_t)listed, sizeof *unpicked);
    for (int i = 0; i < listed; i++)
        unpicked[i] = i;
    list->moves = alloc_resized(NULL, (size_t)wanted, sizeof *list->moves);
    while (status == WORLD_OK && list->count < wanted) {
        int *pick = &unpicked[rng_below(search->rng, (uint32_t)listed)];
        status = world_read_move(search->world, *pick, &list->moves[list->count]);
        list->count += status == WORLD_OK;
        *pick = unpicked[--listed];
    }
    free(unpicked);
    return status;
}
