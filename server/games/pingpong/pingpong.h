#ifndef GAMES_PINGPONG_PINGPONG_H
#define GAMES_PINGPONG_PINGPONG_H

#include "games/game.h"

enum {
    PINGPONG_MOVE_SERVE,
    PINGPONG_MOVE_PADDLE,
    PINGPONG_MOVE_AWAY,
    PINGPONG_MOVE_BACK,
    PINGPONG_MOVE_AUTO_SERVE
};
enum { PINGPONG_ARG_STEP, PINGPONG_ARG_PATH };

extern const struct game pingpong_game;

#endif
