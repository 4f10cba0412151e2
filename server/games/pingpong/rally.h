/* The physics of one ball. web-client/src/games/pingpong/rally.js is its twin, operation for
 * operation: only + - * / and sqrt are used, which give the same bits in both. */
#ifndef GAMES_PINGPONG_RALLY_H
#define GAMES_PINGPONG_RALLY_H

#include "base/buffer.h"

enum { RALLY_STEP_MS = 10, RALLY_AIM_MAX = 1000, RALLY_GUSTS = 65537 };

enum rally_end { RALLY_IN_PLAY, RALLY_DROPPED, RALLY_TOO_HIGH, RALLY_RESTED, RALLY_STALLED };

struct rally_vector {
    double x, y;
};

struct rally {
    struct rally_vector ball, velocity, paddle;
    int steps, hits;
    int touched_on, scored_on; /* Steps. */
    int gust;                  /* Decides the swerve after the next hit. */
    enum rally_end end;
};

/* `gust` is from 0 to RALLY_GUSTS - 1. */
struct rally rally_serve(int gust);
/* The paddle chases an aim, each axis of which is within RALLY_AIM_MAX of 0. */
void rally_step(struct rally *rally, int aim_x, int aim_y);

/* NULL while in play. */
const char *rally_end_name(enum rally_end end);
/* Writes every field into an open object, exactly. */
void rally_write(const struct rally *rally, struct buffer *out);

#endif
