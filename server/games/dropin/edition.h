/* One text of a drop-in's rules, compiled, with all that it declares. It never changes once in use.
 */
#ifndef GAMES_DROPIN_EDITION_H
#define GAMES_DROPIN_EDITION_H

#include "base/alloc.h"
#include "games/dropin/bounds.h"
#include "games/dropin/callbacks.h"

struct people_text {
    const char *english, *korean;
};

struct option_type {
    const char *name;
    struct people_text label;
    enum { OPTION_NUMBER, OPTION_SWITCH, OPTION_CHOICE } kind;
    int min, max;
    const char *const *choices; /* Ends with NULL. */
    int usual;                  /* The default: a number, 0 or 1, or an index of `choices`. */
    int in_events;              /* What replaces a 0 at an event's table. */
};

struct edition {
    struct game game;
    const char *file; /* "ID/rules.lua" */
    struct buffer bytecode;
    bool prints;
    struct play_returns *returns; /* NULL but in a check. */

    struct people_text pitch;
    const char *color; /* Or NULL. */
    int min_seats, max_seats;
    struct option_type options[DROPIN_MAX_OPTIONS];
    int option_count;
    struct move_type moves[DROPIN_MAX_MOVES + 1];
    uint32_t any_time; /* A bit for each move that needs no turn. */
    struct leaderboard boards[3];
    const struct leaderboard *ratings, *records; /* Or NULL. */

    int callback_lines[CALLBACK_COUNT], move_lines[DROPIN_MAX_MOVES];
    bool view_is_shared; /* `view` takes no seat. */

    struct buffer owned; /* Pointers to the memory that all of the above points to. */
};

static inline const struct edition *edition_of(const struct game *game) {
    return CONTAINER_OF(game, const struct edition, game);
}

/* Takes `memory`, to free with the edition, and returns it. */
static inline void *edition_own(struct edition *edition, void *memory) {
    buffer_append(&edition->owned, &memory, sizeof memory);
    return memory;
}

static inline const char *callback_name(enum callback callback) {
    static const char *const names[CALLBACK_COUNT] = {
        "setup", "view", "result", "timeout", "leave", "progress", "legal", "imagine", "bot"};
    return names[callback];
}

#endif
