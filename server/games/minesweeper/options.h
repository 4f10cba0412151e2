/* A match's options: checking them, their canonical form, and what they mean to a room. */
#ifndef MINESWEEPER_OPTIONS_H
#define MINESWEEPER_OPTIONS_H

#include "games/game.h"

enum mines_mode { MODE_SOLO, MODE_COOP, MODE_RACE, MODE_DUEL };

struct mines_options {
    enum mines_mode mode;
    int level, width, height, mines;
    int lives, turn_seconds;
    int least_ranked_bbbv;
    bool daily, no_guess, flags_win;
    bool fixed;             /* The mines come from "layout". */
    int start;              /* A safe cell that comes with those mines, or NO_CELL. */
    bool practice;          /* The layout is a position in mid-game. */
    const json_t *position; /* That layout, borrowed from the raw options. */
};

extern const char *const mines_mode_names[];
extern const struct leaderboard mines_boards[];

bool mines_options_read(const json_t *raw, struct mines_options *options, struct refusal *why);
json_t *mines_options_check(const struct game *game, const json_t *raw, struct game_terms *terms,
                            struct refusal *why);
json_t *mines_options_with_friends(const json_t *options);

#endif
