/* The prover hears only of cells that are open. Were it told the numbers that are sent ahead, one
 * click would give away the whole of a no-guess board.
 */
#include "games/minesweeper/outlook.h"

#include "base/alloc.h"
#include "games/minesweeper/mode_state.h"
#include "games/minesweeper/prover.h"

#include <stdlib.h>

enum { UNITS_A_CELL = 3 };

struct game_outlook {
    const struct player_board *board;
    struct prover prover;
    /* With every proved cell clicked, no flags, and the cells that are open on `board` excluded. */
    struct player_board ahead;
    int told_count;
    uint64_t told[]; /* A bit for each cell that the prover has heard of. */
};

static audience sharers(const struct game_state *state, int seat) {
    const struct mode_state *common = (const struct mode_state *)state;
    if (common->options.mode == MODE_DUEL || common->status != STATUS_PLAYING)
        return 0;
    return common->board_count > 1 ? AUDIENCE_OF(seat) : AUDIENCE_OF(GAME_MAX_SEATS) - 1;
}

static struct game_outlook *create(const struct game_state *state, int seat) {
    const struct mode_state *common = (const struct mode_state *)state;
    const struct field *field = &common->field;
    struct game_outlook *outlook =
        alloc_zeroed(1, sizeof *outlook + (size_t)player_board_words(field) * sizeof(uint64_t));
    outlook->board = &common->boards[common->board_count > 1 ? seat : 0];
    prover_init(&outlook->prover, field->width, field->height, field->mines);
    player_board_init(&outlook->ahead, field);
    return outlook;
}

static void destroy(struct game_outlook *outlook) {
    prover_free(&outlook->prover);
    player_board_free(&outlook->ahead);
    free(outlook);
}

/* False for a mark, which may be wrong. */
static bool tell_cell(struct game_outlook *outlook, int cell) {
    struct solver *solver = &outlook->prover.solver;
    char shown = outlook->board->shown[cell];
    if (!shows_number(shown) && shown != SHOWN_HIT)
        return false;
    int spot = solver_spot(solver, cell % solver->width, cell / solver->width);
    if (shown != SHOWN_HIT)
        solver_open(solver, spot, shown - '0');
    else if (solver->spots[spot].known == KNOWN_NOTHING)
        solver_settle(solver, spot, true);
    player_board_exclude(&outlook->ahead, cell);
    return true;
}

static void tell_opened_cells(struct game_outlook *outlook, struct budget *budget) {
    const struct player_board *board = outlook->board;
    for (int word = 0; word < player_board_words(board->field); word++)
        for (uint64_t rest = board->touched[word] & ~outlook->told[word]; rest; rest &= rest - 1)
            if (tell_cell(outlook, word * PLAYER_BOARD_WORD_BITS + __builtin_ctzll(rest)))
                outlook->told[word] |= rest & -rest;
    budget_spend(budget,
                 (int64_t)(board->opened + board->hits - outlook->told_count) * UNITS_A_CELL);
    outlook->told_count = board->opened + board->hits;
}

static void click_proved_cells(struct game_outlook *outlook, struct budget *budget) {
    struct solver *solver = &outlook->prover.solver;
    int opened_before = outlook->ahead.opened;
    while (solver->safe.count > 0) {
        int spot = solver->safe.spots[--solver->safe.count];
        player_board_click(&outlook->ahead,
                           solver_y(solver, spot) * solver->width + solver_x(solver, spot));
    }
    budget_spend(budget, (int64_t)(outlook->ahead.opened - opened_before) * UNITS_A_CELL);
}

static bool advance(struct game_outlook *outlook, struct budget *budget) {
    if (outlook->told_count == outlook->board->opened + outlook->board->hits)
        return false;
    tell_opened_cells(outlook, budget);
    prover_run(&outlook->prover, budget);
    click_proved_cells(outlook, budget);
    return player_board_has_changes(&outlook->ahead);
}

static bool recall(struct game_outlook *outlook) {
    player_board_recall(&outlook->ahead);
    return player_board_has_changes(&outlook->ahead);
}

static void write_news(struct game_outlook *outlook, struct buffer *out) {
    mode_state_write_cells(&outlook->ahead, out);
    player_board_forget_changes(&outlook->ahead);
}

const struct game_look_ahead mines_look_ahead = {
    .sharers = sharers,
    .create = create,
    .destroy = destroy,
    .advance = advance,
    .recall = recall,
    .write_news = write_news,
};
