/* One match: a game's state, the time that it has reached, and the journal rows that rebuild it.
 * Live play and replays both go through here, which is why they agree.
 */
#ifndef MATCH_MATCH_H
#define MATCH_MATCH_H

#include "match/journal.h"

enum { MATCH_MAX_JOURNAL_BYTES = 32 << 20 };
/* Of a drop-in's steps together, in units of a budget, so that it can always be played again. */
enum { MATCH_MAX_WORK = 1000000000 };

/* What one step produced. Each call below overwrites it. A zeroed struct is empty. */
struct match_step {
    struct game_events events;
    struct buffer rows;
};

/* Read its fields freely; only the functions below change them. */
struct match {
    const struct game *game;
    json_t *options;
    struct game_terms terms;
    struct game_state *state;
    struct game_wait wait;
    struct rng rng;
    match_ms reached;
    audience seated;
    int first;
    size_t journal_bytes;
    int64_t work;
    char *fault;      /* NULL unless it is void; then it is over, and has no result. */
    bool touched;     /* There was a deal or a move. */
    bool interrupted; /* After that, its clock stood still for a while. */
};

/* NULL if the options or the number of seats do not suit the game. Like any step, it may leave the
 * match void. */
struct match *match_create(const struct match_setup *setup, struct match_step *step);
/* Nobody changes options, so where these equal its own, one copy serves both. */
void match_share_options(struct match *match, const json_t *options);
void match_destroy(struct match *match);

static inline bool match_wake_is_due(const struct match *match, match_ms now) {
    return !match->wait.over && match->wait.wake_at <= now;
}

void match_wake(struct match *match, struct match_step *step);
/* No wake may be due at input->at. Also false for an input that makes the match void. */
bool match_apply(struct match *match, const struct game_input *input, struct match_step *step,
                 struct refusal *why);
/* Records that the clock got this far. No wake may be due. */
void match_mark_time(struct match *match, match_ms now, struct match_step *step);
/* Ends a match in play as void, for a fault that no step met. */
void match_make_void(struct match *match, const char *fault);
/* What players are told of a void match. Always false. */
bool match_refuse_void(struct refusal *why);

/* Writes a viewer's state as an object. */
void match_write_view(const struct match *match, int viewer, match_ms now, const char *key,
                      struct buffer *out);
/* Writes what a bot in that seat is given. */
void match_write_bot_view(const struct match *match, int seat, match_ms now, struct buffer *out);

void match_step_free(struct match_step *step);

#endif
