/* Plays one random match of a drop-in, which its seed alone decides. */
#ifndef AUTHORING_TRIAL_H
#define AUTHORING_TRIAL_H

#include "authoring/guesses.h"
#include "authoring/informed.h"

/* What the matches of a check share, and what they have come to so far. */
struct trials {
    const struct registry *games;
    const struct game *game;
    json_t *card;
    struct hints hints; /* From the text of the rules. */
    int type_count;
    int move_count; /* Of all types together, or 0 if they are too many to try. */

    int64_t *accepted; /* By type of move. */
    int64_t matches, ended, moves, refusals, wakes, leaves, restarts, bot_moves;
    int64_t blocked;    /* Matches in which no guess was accepted. */
    int64_t unfinished; /* Those that were given up for their length, with no blame. */
    int longest, least_seats, most_seats;
    struct playouts playouts;
};

/* `games` must know the game. */
void trials_open(struct trials *trials, const struct registry *games, const struct game *game);
void trials_close(struct trials *trials);

/* Leaves the match in `bout`, with its fault if it has one. Close that. */
void trial_play(struct trials *trials, uint64_t seed, struct bout *bout);

#endif
