/* Mark Glickman's Glicko-2 rating system, on the familiar scale. */
#ifndef STORE_GLICKO_H
#define STORE_GLICKO_H

#include <stddef.h>

struct glicko {
    double rating, deviation, volatility;
};

#define GLICKO_NEWCOMER ((struct glicko){1500, 350, 0.06})

struct glicko_game {
    struct glicko opponent;
    double score; /* 1 for a win, 0.5 for a draw and 0 for a loss. */
};

/* After one rating period with at least one game. */
struct glicko glicko_after_games(struct glicko player, const struct glicko_game *games,
                                 size_t count);
/* After periods with none; never less certain than a newcomer. */
struct glicko glicko_after_rest(struct glicko player, double periods);

#endif
