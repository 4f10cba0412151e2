/* The moves, as indexes into the game's table. The journal depends on the order of the marks. */
#ifndef MINESWEEPER_MOVES_H
#define MINESWEEPER_MOVES_H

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

#endif
