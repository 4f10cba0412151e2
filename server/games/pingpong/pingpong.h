#ifndef GAMES_PINGPONG_PINGPONG_H
#define GAMES_PINGPONG_PINGPONG_H

#include "games/game.h"

enum { PINGPONG_MOVE_SERVE, PINGPONG_MOVE_PADDLE };
enum { PINGPONG_ARG_STEP, PINGPONG_ARG_PATH };

extern const struct game pingpong_game;

#endif
