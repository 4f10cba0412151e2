/* The cost of a Snake step and the size of its diff, as the snake grows. */
#include "base/alloc.h"
#include "games/snake/wire.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = SNAKE_MAX_SIDE, STEPS = 1000000 };

/* A round trip over every cell, with the top row as the way back. */
static enum snake_dir tour_dir(struct snake_cell at) {
    if (at.y == 0)
        return at.x == SIDE - 1 ? SNAKE_DOWN : SNAKE_RIGHT;
    if (at.x % 2)
        return at.y == SIDE - 1 ? SNAKE_LEFT : SNAKE_DOWN;
    return at.y == 1 && at.x > 0 ? SNAKE_LEFT : SNAKE_UP;
}

static double measure_step_ns(int length, size_t *diff_bytes) {
    struct snake_cell *body = alloc_zeroed((size_t)length, sizeof *body);
    for (int i = length - 2; i >= 0; i--)
        body[i] = snake_neighbour(body[i + 1], tour_dir(body[i + 1]));
    struct snake_field field;
    snake_field_init(&field, SIDE, SIDE);
    snake_field_add_snake(&field, body, length, tour_dir(body[0]));
    struct buffer diff = {0};
    clock_t start = clock();
    for (int i = 0; i < STEPS; i++) {
        snake_field_steer(&field, 0,
                          (struct snake_turn){tour_dir(snake_field_segment(&field, 0, 0)), 0});
        diff.length = 0;
        snake_write_step(&field, snake_field_step(&field), &diff);
    }
    double step_ns = (double)(clock() - start) / CLOCKS_PER_SEC * 1e9 / STEPS;
    if (field.snakes[0].fate != FATE_ALIVE)
        abort();
    *diff_bytes = diff.length;
    buffer_free(&diff);
    snake_field_free(&field);
    free(body);
    return step_ns;
}

int main(void) {
    static const int lengths[] = {3, 100, 9000};
    double shortest_ns = 0;
    printf("%8s %10s %8s %11s\n", "length", "ns a step", "ratio", "diff bytes");
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        size_t diff_bytes;
        double step_ns = measure_step_ns(lengths[i], &diff_bytes);
        if (i == 0)
            shortest_ns = step_ns;
        printf("%8d %10.0f %8.2f %11zu\n", lengths[i], step_ns, step_ns / shortest_ns, diff_bytes);
    }
    return 0;
}
