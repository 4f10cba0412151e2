/* The moves, as indexes into the game's table. The journal depends on the order of the marks. */
#ifndef MINESWEEPER_MOVES_H
#define MINESWEEPER_MOVES_H

#include "games/minesweeper/player_board.h"
#include "games/move.h"

enum mines_move {
    MINES_CLICK,
    MINES_CHORD,
    MINES_FLAG,
    MINES_HINT,
    MINES_PAUSE,
    MINES_RESUME,
    MINES_FIRST_CLICK
};
enum mines_arg { ARG_X, ARG_Y, ARG_MARK };
enum mines_mark { MARK_FLAG, MARK_QUESTION, MARK_NONE };

/* What a flag move leaves on a covered cell that showed `shown`. */
static inline char mines_mark_of(const struct move *move, char shown) {
    switch (move->args[ARG_MARK]) {
    case MARK_FLAG:
        return SHOWN_FLAG;
    case MARK_QUESTION:
        return SHOWN_QUESTION;
    case MARK_NONE:
        return SHOWN_COVERED;
    default:
        return shown == SHOWN_FLAG ? SHOWN_COVERED : SHOWN_FLAG;
    }
}

#endif
