/* What every mode's state starts with, and the rules that each mode supplies. */
#ifndef MINESWEEPER_TABLE_H
#define MINESWEEPER_TABLE_H

#include "games/minesweeper/moves.h"
#include "games/minesweeper/options.h"
#include "games/minesweeper/sheet.h"

enum table_status {
    STATUS_READY,
    STATUS_COUNTDOWN,
    STATUS_PLAYING,
    STATUS_PAUSED,
    STATUS_WON, /* From here on, the match is over. */
    STATUS_LOST,
    STATUS_OVER
};

struct table {
    const struct mode_rules *rules;
    struct mines_options options;
    struct field field;
    bool laid; /* The field has its mines. */
    int start; /* The first click or the opening, or NO_CELL. */
    int seats;
    struct sheet *sheets; /* One a seat in a race; else one for all. */
    int sheet_count;
    enum table_status status;
    match_ms status_since, elapsed_before;
};

/* As in struct game. A mode's state is `size` zeroed bytes that start with its table. */
struct mode_rules {
    size_t size;
    void (*init)(struct table *table, struct rng *rng);
    void (*release)(struct table *table); /* May be NULL. */
    bool (*apply)(struct table *table, const struct game_input *input, struct game_events *out,
                  struct refusal *why);
    void (*wake)(struct table *table, struct game_events *out); /* NULL if never due. */
    struct game_wait (*waiting)(const struct table *table);
    void (*view)(const struct table *table, int viewer, match_ms now, struct buffer *out);
    void (*result)(const struct table *table, struct game_result *result);
    struct deal_request (*deal_request)(const struct table *table, const struct game_input *input);
};

extern const struct mode_rules mines_team_rules, mines_race_rules, mines_duel_rules;

static inline bool table_is_over(const struct table *table) {
    return table->status >= STATUS_WON;
}

static inline audience table_seats(const struct table *table) {
    return AUDIENCE_OF(table->seats) - 1;
}

void table_set_status(struct table *table, enum table_status status, match_ms now);
match_ms table_elapsed_ms(const struct table *table, match_ms now);

/* The cell of a click, chord or flag. */
bool table_read_cell(const struct table *table, const struct move *move, int *cell,
                     struct refusal *why);
/* Plays a click, chord or flag. */
void table_play(struct sheet *sheet, const struct move *move, int cell);

/* Asks for a board with a safe `start` (or NO_CELL), and takes the answer. */
struct deal_request table_request_board(const struct table *table, int start, int least_bbbv);
bool table_take_board(struct table *table, const json_t *body, struct refusal *why);
int table_centre(const struct table *table);

bool table_refuse_move(const struct table *table, struct refusal *why);
/* For an input that only a damaged journal could hold. */
bool table_refuse_input(struct refusal *why);

/* Each writes fields of a view or a diff. */
void table_write_status(const struct table *table, match_ms now, struct buffer *out);
void table_write_board(const struct sheet *sheet, bool covered, struct buffer *out);
void table_write_cells(const struct sheet *sheet, struct buffer *out);
void table_write_counts(const char *key, const int *counts, int seats, struct buffer *out);

/* A seat's details, with the fields that all modes share. */
json_t *table_details(match_ms time_ms, int bbbv, int clicks);
json_t *table_summary(const struct table *table, int bbbv, int fatal, int hints);

#endif
