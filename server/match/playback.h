/* Steps through a journal, rebuilding its match. */
#ifndef MATCH_PLAYBACK_H
#define MATCH_PLAYBACK_H

#include "match/match.h"

/* Enough for any match that could be played: its work, and the reading of a full journal. */
enum { PLAYBACK_WHOLE_BUDGET_MS = 30000 };

struct playback {
    struct match *match;
    struct match_step step; /* The last one taken. Set its events' `unheard` to save work. */
    int by;                 /* The seat whose move that was, or -1. */
    int64_t moves;          /* Made so far. */
    enum { PLAYBACK_RUNNING, PLAYBACK_ENDED, PLAYBACK_DAMAGED, PLAYBACK_TOO_LONG } status;

    const char *unread, *end;
    int64_t units_owed; /* For the set-up, and lines read since the last step. */
    json_t *line;
    struct journal_row row;
};

/* Borrows the journal. Close it whatever its status. */
void playback_open(const struct registry *games, struct playback *playback, const char *journal,
                   size_t length);
void playback_close(struct playback *playback);

/* Takes one step: a wake or a row. False, with a status that says why, when there is none. */
bool playback_advance(struct playback *playback, struct budget *budget);
/* The next step, if that is a move; else NULL. */
const struct game_input *playback_next_move(const struct playback *playback);
/* Whether the next step is a move, and none follows it. */
bool playback_is_at_last_move(const struct playback *playback);

/* Plays on for nobody, until it ends or has done `units` more work. Returns the work done, which
 * is also taken from `budget`. */
int64_t playback_run(struct playback *playback, int64_t units, struct budget *budget);
/* Closes it, and gives its match if it came to the end of its journal; else NULL. */
struct match *playback_finish(struct playback *playback);

#endif
