/* What the matches of a check have come to. */
#ifndef AUTHORING_TALLY_H
#define AUTHORING_TALLY_H

#include "games/dropin/bounds.h"
#include "games/game.h"

enum tally_count {
    TALLY_MATCHES,
    TALLY_ENDED,      /* Not by someone's leaving. */
    TALLY_BLOCKED,    /* Matches in which no guess was accepted. */
    TALLY_UNFINISHED, /* Those that were given up for their length, with no blame. */
    TALLY_MOVES,
    TALLY_BOT_MOVES,
    TALLY_REFUSALS,
    TALLY_TIMEOUTS,
    TALLY_LEAVERS,
    TALLY_RESTARTS,
    TALLY_PLAYOUTS, /* From a seat's view, as the bots of `legal` make them. */
    TALLY_ENDED_PLAYOUTS,
    TALLY_UNTOLD_TURNS, /* Matches in which a seat had the turn, and no to_move in its view. */
    TALLY_COUNTS
};

/* A zeroed struct is empty. */
struct tally {
    int64_t of[TALLY_COUNTS];
    bool accepted[DROPIN_MAX_MOVES]; /* By type of move. */
    int most_moves;
    int most_fuel, most_fuel_line;
    int64_t most_match_fuel, most_replay_bytes;
    uint64_t seat_counts;                      /* A bit for each. */
    char playout_trouble[2 * GAME_FAULT_SIZE]; /* What broke one off, or empty. */
};

void tally_add(struct tally *sum, const struct tally *part);

#endif
