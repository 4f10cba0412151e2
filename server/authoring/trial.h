/* Plays one random match of a drop-in, which its seed alone decides. */
#ifndef AUTHORING_TRIAL_H
#define AUTHORING_TRIAL_H

#include "authoring/bout.h"
#include "authoring/guesses.h"
#include "authoring/tally.h"

/* What the matches of a check share. */
struct trials {
    const struct registry *games;
    const struct game *game;
    json_t *card;
    struct hints hints; /* From the text of the rules. */
    int type_count;
    int move_count; /* Of all types together, or 0 if they are too many to try. */
};

/* `games` must know the game. */
void trials_open(struct trials *trials, const struct registry *games, const struct game *game);
void trials_close(struct trials *trials);

/* Fills `tally`, and leaves the match in `bout`, with its fault if any. Close that. Any thread. */
void trial_play(const struct trials *trials, uint64_t seed, struct bout *bout, struct tally *tally);

#endif
