/* What the files of the search share. */
#ifndef GAMES_DROPIN_SEARCH_PARTS_H
#define GAMES_DROPIN_SEARCH_PARTS_H

#include "games/dropin/world.h"

/* Of a longer list, a search looks at a random part. */
enum { SEARCH_MAX_MOVES = 400 };

struct move_list {
    struct move *moves;
    int count;
};

struct search {
    const struct game *game;
    struct world *world;
    int seat;
    struct rng *rng;
    struct budget *budget;
    struct move_list choices; /* The bot's own, in the real position. */
};

/* A seat's legal moves as the world stands, in random order. Free list->moves whatever it says. */
enum world_status search_list_moves(const struct search *search, int seat, struct move_list *list);

/* Plays on from imagined states, until it has done so `playouts` times or the budget is down to
 * `units_to_leave`. Fills `merits` by choice: more is better, and all are 0 if it learnt nothing.
 */
void search_weigh(const struct search *search, int playouts, int64_t units_to_leave,
                  double *merits);

/* Random play overlooks what one exact move would do, the more so the more moves there are. These
 * two look at every move, and trust only a line in which chance has no part. */

/* The index of a choice that wins at once, or -1. */
int search_find_win(const struct search *search, int64_t units_to_leave);
/* The first of the choices in `order` after which no reply wins at once; else the very first. */
int search_find_safe(const struct search *search, const int *order);

#endif
