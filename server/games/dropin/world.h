/* A bot's own copy of a drop-in's rules. It knows one seat's view and nothing else of the match,
 * and can play on from a state that it imagines. Every call spends the budget. Any thread. */
#ifndef GAMES_DROPIN_WORLD_H
#define GAMES_DROPIN_WORLD_H

#include "games/game.h"

struct world;

/* After any but WORLD_OK, the world is back at the view that it was given. */
enum world_status {
    WORLD_OK,
    WORLD_REFUSED, /* The rules refused the move. */
    WORLD_FAILED,  /* The rules are at fault. */
    WORLD_SPENT    /* The budget has run out, or the server is stopping. */
};

/* `view` is what bot_view() wrote for `seat`. All four pointers must outlive the world. Close it
 * whatever `*status` says. */
struct world *world_open(const struct game *game, const json_t *view, int seat, struct rng *rng,
                         struct budget *budget, enum world_status *status);
/* Starts afresh from another view, for less than a new world costs. Only if it opened well. */
enum world_status world_look(struct world *world, const json_t *view, int seat);
void world_close(struct world *world);

/* Why the last call was not WORLD_OK: a refusal's code and message, or "ID/rules.lua:LINE: ...". */
const struct refusal *world_why(const struct world *world);
int world_seats(const struct world *world);

/* Goes back to the given view, and makes a state of it: by `imagine`, or else the view itself.
 * The random stream goes on, so each state is a new guess. */
enum world_status world_imagine(struct world *world);

/* Asks `legal` for a seat's moves in the imagined state; with none, in the given view. */
enum world_status world_list_moves(struct world *world, int seat, int *count);
/* One of the moves last listed, from 0, checked as a client's would be. */
enum world_status world_read_move(struct world *world, int index, struct move *move);
/* Asks the game's own `bot`, on the given view. */
enum world_status world_ask_bot(struct world *world, enum bot_level level, struct move *move,
                                bool *moved);

/* The rest needs an imagined state. */

/* Plays one of the moves last listed, which is quicker than world_play_move(). */
enum world_status world_play(struct world *world, int seat, int index);
enum world_status world_play_move(struct world *world, int seat, const struct move *move);
bool world_has_timer(const struct world *world);
/* Lets the timer run out. */
enum world_status world_time_out(struct world *world);
audience world_to_move(const struct world *world);
/* NULL while in play. It holds nothing to free, and lasts until the next call. */
const struct game_result *world_result(const struct world *world);

#endif
