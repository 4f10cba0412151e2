/* How a match stands, as its rules tell it: whose move it is, the result, and the progress. */
#ifndef GAMES_DROPIN_STANDING_H
#define GAMES_DROPIN_STANDING_H

#include "games/dropin/script.h"

struct standing {
    int seats;
    audience to_move;
    bool over, scored;
    struct game_result result; /* Once over. It holds nothing to free. */
};

/* Inside a sandbox's run: calls `result`, and unless that ends the match reads state.to_move. */
void standing_read(lua_State *lua, const struct edition *edition, struct standing *standing);
/* Likewise: calls `progress` with the view that it pops. */
void standing_read_progress(lua_State *lua, const struct edition *edition, int seats,
                            struct game_progress *progress);
/* Refuses a move of that type by a seat whose turn it is not, unless it needs none. */
bool standing_check_turn(const struct standing *standing, const struct edition *edition, int seat,
                         int type, struct refusal *why);
/* Ends the match: those who stayed are equal first. */
void standing_forfeit(struct standing *standing, audience stayed);

#endif
