#include "games/pingpong/rally.h"

#include "base/json_write.h"

#include <math.h>

static const double STEP_S = 0.01, GRAVITY = 40, RESTITUTION = 0.7;
static const double SERVE_Y = 5, FLOOR_Y = -10, CEILING_Y = 13, BALL_RADIUS = 0.5;
static const double REACH_X = 6, REACH_Y = 3.5, HOME_Y = -1, HALF_WIDTH = 1.7;
static const double MAX_TILT_SINE = 0.5877852522924731; /* 36 degrees. */
static const double CHASE_A_S = 35, MAX_SPEED_X = 60, MAX_SPEED_Y = 22;
/* The rubber gives under a hard hit, so that a flick of the mouse is not always the end. */
static const double SOFT_SPEED = 20, SOFT_SHARE = 0.35;
static const double GRIP = 0.25, BOUNCE_SPEED = 1.5, SCORING_SPEED = 6;
enum { MIN_FLIGHT_STEPS = 15, REST_STEPS = 400 };

static double clamp(double value, double bound) {
    if (value < -bound)
        return -bound;
    return value > bound ? bound : value;
}

/* From -1 to 1. */
static double draw_gust(struct rally *rally) {
    rally->gust = (rally->gust * 75 + 74) % RALLY_GUSTS;
    return rally->gust / 32768.0 - 1;
}

struct rally rally_serve(int gust) {
    struct rally rally = {.ball = {0, SERVE_Y}, .paddle = {0, HOME_Y}, .gust = gust};
    rally.velocity.x = draw_gust(&rally);
    return rally;
}

static struct rally_vector move_paddle(struct rally_vector *paddle, int aim_x, int aim_y) {
    double x = aim_x * REACH_X / RALLY_AIM_MAX, y = HOME_Y + aim_y * REACH_Y / RALLY_AIM_MAX;
    struct rally_vector swing = {clamp((x - paddle->x) * CHASE_A_S, MAX_SPEED_X),
                                 clamp((y - paddle->y) * CHASE_A_S, MAX_SPEED_Y)};
    paddle->x += swing.x * STEP_S;
    paddle->y += swing.y * STEP_S;
    return swing;
}

/* If the ball touches the face or the rim, moves it clear and gives the direction of the push. */
static bool separate(struct rally *rally, struct rally_vector *normal) {
    double edge = rally->paddle.x / REACH_X;
    double sine = MAX_TILT_SINE * edge * (0.4 + 0.6 * edge * edge);
    double cosine = sqrt(1 - sine * sine);
    double dx = rally->ball.x - rally->paddle.x, dy = rally->ball.y - rally->paddle.y;
    double along = dx * cosine + dy * sine, above = dy * cosine - dx * sine;
    double past_rim = along - clamp(along, HALF_WIDTH);
    double distance = past_rim == 0 ? above : sqrt(past_rim * past_rim + above * above);
    if (distance >= BALL_RADIUS || distance < -BALL_RADIUS)
        return false;
    double side = past_rim == 0 ? 0 : past_rim / distance;
    double up = past_rim == 0 ? 1 : above / distance;
    *normal = (struct rally_vector){side * cosine - up * sine, side * sine + up * cosine};
    rally->ball.x += normal->x * (BALL_RADIUS - distance);
    rally->ball.y += normal->y * (BALL_RADIUS - distance);
    return true;
}

/* Gives the speed of the impact. */
static double bounce(struct rally_vector *velocity, struct rally_vector normal,
                     struct rally_vector swing) {
    double push = swing.x * normal.x + swing.y * normal.y;
    double impact = push - (velocity->x * normal.x + velocity->y * normal.y);
    if (impact <= 0)
        return 0;
    double out = push, across = velocity->x * normal.y - velocity->y * normal.x;
    if (impact > BOUNCE_SPEED) {
        out += RESTITUTION * impact;
        across += GRIP * (swing.x * normal.y - swing.y * normal.x - across);
    }
    if (out > SOFT_SPEED)
        out = SOFT_SPEED + (out - SOFT_SPEED) * SOFT_SHARE;
    velocity->x = out * normal.x + across * normal.y;
    velocity->y = out * normal.y - across * normal.x;
    return impact;
}

static void score(struct rally *rally) {
    rally->hits++;
    rally->scored_on = rally->steps;
    rally->velocity.x += draw_gust(rally) * clamp(0.3 + 0.06 * rally->hits, 4);
}

void rally_step(struct rally *rally, int aim_x, int aim_y) {
    rally->steps++;
    struct rally_vector swing = move_paddle(&rally->paddle, aim_x, aim_y), normal;
    rally->velocity.y -= GRAVITY * STEP_S;
    rally->ball.x += rally->velocity.x * STEP_S;
    rally->ball.y += rally->velocity.y * STEP_S;
    if (separate(rally, &normal)) {
        double impact = bounce(&rally->velocity, normal, swing);
        if (impact >= SCORING_SPEED && rally->steps - rally->touched_on >= MIN_FLIGHT_STEPS)
            score(rally);
        rally->touched_on = rally->steps;
    }
    if (rally->ball.y < FLOOR_Y + BALL_RADIUS)
        rally->end = RALLY_DROPPED;
    else if (rally->ball.y > CEILING_Y)
        rally->end = RALLY_TOO_HIGH;
    else if (rally->steps - rally->scored_on >= REST_STEPS)
        rally->end = RALLY_RESTED;
}

const char *rally_end_name(enum rally_end end) {
    static const char *const names[] = {NULL, "dropped", "too_high", "rested", "stalled"};
    return names[end];
}

static void write_vector(struct buffer *out, const char *key, struct rally_vector vector) {
    json_write_object(out, key);
    json_write_real(out, "x", vector.x);
    json_write_real(out, "y", vector.y);
    json_end_object(out);
}

void rally_write(const struct rally *rally, struct buffer *out) {
    json_write_int(out, "steps", rally->steps);
    json_write_int(out, "hits", rally->hits);
    write_vector(out, "ball", rally->ball);
    write_vector(out, "velocity", rally->velocity);
    write_vector(out, "paddle", rally->paddle);
    json_write_int(out, "touched_on", rally->touched_on);
    json_write_int(out, "scored_on", rally->scored_on);
    json_write_int(out, "gust", rally->gust);
    json_write_text(out, "end", rally_end_name(rally->end));
}
