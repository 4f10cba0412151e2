/* The events of one step of a game, each encoded once for its whole audience. */
#ifndef GAMES_EVENTS_H
#define GAMES_EVENTS_H

#include "base/buffer.h"

#include <stdbool.h>

/* VIEWER_REPLAY watches a finished match, so it may be shown what the players were not. */
enum { GAME_MAX_SEATS = 32, VIEWER_SPECTATOR = 32, VIEWER_REPLAY = 33, VIEWER_COUNT = 34 };

typedef uint64_t audience; /* One bit a seat or VIEWER_*. */
#define AUDIENCE_OF(viewer) ((audience)1 << (viewer))
#define AUDIENCE_ALL (AUDIENCE_OF(VIEWER_COUNT) - 1)

/* A zeroed struct is empty. */
struct game_events {
    struct buffer text;
    audience unheard; /* Set by the owner: viewers whose events nobody will read. */
    int work;         /* Units of a budget that the step took, if far more than its text shows. */
    bool replayed;    /* Set by the owner: the step was taken before, and must not fail now. */
    int count;
    struct {
        audience to;
        size_t start;
    } list[VIEWER_COUNT];
};

/* Opens an event, whose fields the game then writes with json_write_*. It closes by itself.
 * Diffs and replays add "type", "seq", "by", "at" and "step", so a game must not use those. */
struct buffer *game_emit(struct game_events *events, audience to);

/* If not, a game may leave an event out, or any part of it. Its state must not depend on this. */
static inline bool game_is_heard(const struct game_events *events, audience to) {
    return to & ~events->unheard;
}

/* Writes the fields of one event into an open object. */
void game_events_write(const struct game_events *events, int index, struct buffer *out);
void game_events_clear(struct game_events *events);
void game_events_free(struct game_events *events);

#endif
