/* The stored form of a match: lines of JSON. The first is its setup, and each later one an input:
 *
 *     {"game":"minesweeper","rules":1,"options":{...},"seats":2,"seed":"<hex>"}
 *     [1520,-1,"@deal",{...}]
 *     [1520,0,"click",3,4]
 *     [9000,-1,"@time"]
 *
 * A row is [match time, seat, what, arguments...]. "@time" only says that the match got that far,
 * so the wakes up to it stand. The setup of a drop-in also names its "edition", and the seat
 * that is "first" unless that is 0.
 */
#ifndef MATCH_JOURNAL_H
#define MATCH_JOURNAL_H

#include "games/registry.h"

struct match_setup {
    const struct game *game;
    int rules, seats;
    const json_t *options;
    uint8_t seed[RNG_SEED_SIZE];
    int first;
};

struct journal_row {
    bool time_only;
    struct game_input input; /* Points into this struct, and into the parsed line. */
    struct move move;
};

void journal_write_setup(const struct match_setup *setup, struct buffer *out);
void journal_write_input(const struct game *game, const struct game_input *input,
                         struct buffer *out);
void journal_write_time(match_ms at, struct buffer *out);

/* Both borrow from `line`, and are false for one that is damaged. */
bool journal_read_setup(const struct registry *games, const json_t *line,
                        struct match_setup *setup);
bool journal_read_row(const struct game *game, const json_t *line, struct journal_row *row);

/* These search whole rows as text, which is far cheaper than playing them. */
bool journal_has_move(const char *rows, size_t length);
bool journal_has_join(const char *rows, size_t length, int seat);

#endif
