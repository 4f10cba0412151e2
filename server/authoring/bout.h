/* One match of a check: the real match code, with the journal and the clock that a room keeps. */
#ifndef AUTHORING_BOUT_H
#define AUTHORING_BOUT_H

#include "match/match.h"

struct bout {
    const struct registry *games;
    const struct game *game;
    struct match *match;
    struct match_step step;
    struct buffer journal; /* After a fault, its last row is the step at fault. */
    match_ms now;
    int seats, moves, wakes, refusals;
    int most_fuel, most_fuel_line; /* Of any one step, and where that begins. */
    int last_type;                 /* Of the last move that was accepted, or -1. */
    struct refusal refusal;        /* The last one. */
    struct buffer digests;         /* A uint64_t for each step that told anyone anything. */
    int64_t replay_bytes;
    int viewer;
    json_t *folded; /* What that viewer's diffs add up to; NULL if nobody follows them. */
    char fault[2 * GAME_FAULT_SIZE]; /* "ID/rules.lua:LINE: ...", or empty. The first one stays. */
};

/* `viewer` is the one whose diffs are held against their view at each step, or -1. */
void bout_open(struct bout *bout, const struct registry *games, const struct match_setup *setup,
               int viewer);
void bout_close(struct bout *bout);

static inline bool bout_is_in_play(const struct bout *bout) {
    return !bout->fault[0] && !bout->match->wait.over;
}

static inline bool bout_has_timer(const struct bout *bout) {
    return bout->match->wait.wake_at != GAME_NEVER;
}

/* Whether a seat's view has a value in that field. */
bool bout_shows(const struct bout *bout, int seat, const char *field);

/* With a line of 0, the text names its own place. */
void bout_blame(struct bout *bout, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Runs the timers that fall due meanwhile. */
void bout_wait_until(struct bout *bout, match_ms time);
/* False if it was refused, which a fault is not. */
bool bout_move(struct bout *bout, int seat, const struct move *move);
void bout_leave(struct bout *bout, int seat);
/* Rebuilds the match from its journal, which must show all that it showed live. */
void bout_replay(struct bout *bout);
/* The same, and then plays on in the rebuilt one, as after a crash. */
void bout_restart(struct bout *bout);

#endif
