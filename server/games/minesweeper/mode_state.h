/* What every mode's state starts with, and the rules that each mode supplies. */
#ifndef MINESWEEPER_MODE_STATE_H
#define MINESWEEPER_MODE_STATE_H

#include "games/minesweeper/moves.h"
#include "games/minesweeper/options.h"
#include "games/minesweeper/player_board.h"

enum mode_status {
    STATUS_READY,
    STATUS_COUNTDOWN,
    STATUS_PLAYING,
    STATUS_PAUSED,
    STATUS_WON, /* From here on, the match is over. */
    STATUS_LOST,
    STATUS_OVER
};

struct mode_state {
    const struct mode_rules *rules;
    struct mines_options options;
    struct field field;
    bool laid; /* The field has its mines. */
    int start; /* The first click or the opening, or NO_CELL. */
    int seats;
    struct player_board *boards; /* One a seat in a race; else one for all. */
    int board_count;
    enum mode_status status;
    match_ms status_since, elapsed_before;
};

/* As in struct game. A mode's state is `size` zeroed bytes that start with a struct mode_state. */
struct mode_rules {
    size_t size;
    void (*init)(struct mode_state *common, struct rng *rng);
    void (*release)(struct mode_state *common); /* May be NULL. */
    bool (*apply)(struct mode_state *common, const struct game_input *input,
                  struct game_events *out, struct refusal *why);
    void (*wake)(struct mode_state *common, struct game_events *out); /* NULL if never due. */
    struct game_wait (*waiting)(const struct mode_state *common);
    void (*view)(const struct mode_state *common, int viewer, match_ms now, struct buffer *out);
    void (*progress)(const struct mode_state *common, struct game_progress *progress);
    void (*result)(const struct mode_state *common, struct game_result *result);
    struct deal_request (*deal_request)(const struct mode_state *common,
                                        const struct game_input *input);
};

extern const struct mode_rules mines_team_rules, mines_race_rules, mines_duel_rules;

static inline bool mode_state_is_over(const struct mode_state *common) {
    return common->status >= STATUS_WON;
}

static inline audience mode_state_seats(const struct mode_state *common) {
    return AUDIENCE_OF(common->seats) - 1;
}

static inline int mode_state_share_opened(const struct player_board *board) {
    return game_progress_share(board->opened, board->field->cells - board->field->mines);
}

void mode_state_set_status(struct mode_state *common, enum mode_status status, match_ms now);
match_ms mode_state_elapsed_ms(const struct mode_state *common, match_ms now);

/* The cell of a click, chord or flag. */
bool mode_state_read_cell(const struct mode_state *common, const struct move *move, int *cell,
                          struct refusal *why);
/* Plays a click, chord or flag. */
void mode_state_play(struct player_board *board, const struct move *move, int cell);

/* Asks for a board with a safe `start` (or NO_CELL), and takes the answer. */
struct deal_request mode_state_request_board(const struct mode_state *common, int start,
                                             int least_bbbv);
bool mode_state_take_board(struct mode_state *common, const json_t *body, struct refusal *why);
int mode_state_centre(const struct mode_state *common);

bool mode_state_refuse_move(const struct mode_state *common, struct refusal *why);
/* For an input that only a damaged journal could hold. */
bool mode_state_refuse_input(struct refusal *why);

/* Each writes fields of a view or a diff. */
void mode_state_write_status(const struct mode_state *common, match_ms now, struct buffer *out);
/* Nothing unless the options give one. */
void mode_state_write_start(const struct mode_state *common, struct buffer *out);
void mode_state_write_board(const struct player_board *board, bool covered, struct buffer *out);
void mode_state_write_cells(const struct player_board *board, struct buffer *out);
void mode_state_write_counts(const char *key, const int *counts, int seats, struct buffer *out);

/* A seat's details, with the fields that all modes share. */
json_t *mode_state_details(match_ms time_ms, int bbbv, int clicks);
json_t *mode_state_summary(const struct mode_state *common, int bbbv, int fatal, int hints);

#endif
