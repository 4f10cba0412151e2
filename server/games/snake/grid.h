/* Cells and directions, as the rules, the bots and the terminal share them. */
#ifndef GAMES_SNAKE_GRID_H
#define GAMES_SNAKE_GRID_H

#include <jansson.h>
#include <stdbool.h>

enum { SNAKE_MIN_SIDE = 4, SNAKE_MAX_SIDE = 100, SNAKE_MAX_SEATS = 8 };

/* In the order of snake_dir_names, which the journal depends on. Opposites differ in bit 0. */
enum snake_dir { SNAKE_UP, SNAKE_DOWN, SNAKE_LEFT, SNAKE_RIGHT, SNAKE_DIR_COUNT };

extern const char *const snake_dir_names[];

struct snake_cell {
    int x, y;
};

static inline enum snake_dir snake_opposite(enum snake_dir dir) {
    return (enum snake_dir)(dir ^ 1U);
}

static inline struct snake_cell snake_neighbour(struct snake_cell cell, enum snake_dir dir) {
    return (struct snake_cell){cell.x + (dir == SNAKE_RIGHT) - (dir == SNAKE_LEFT),
                               cell.y + (dir == SNAKE_DOWN) - (dir == SNAKE_UP)};
}

static inline bool snake_same_cell(struct snake_cell a, struct snake_cell b) {
    return a.x == b.x && a.y == b.y;
}

/* Whether a cell is in play once `margin` rings of the board have become wall. */
static inline bool snake_within(struct snake_cell cell, int width, int height, int margin) {
    return cell.x >= margin && cell.y >= margin && cell.x < width - margin &&
           cell.y < height - margin;
}

/* The direction whose name starts with this letter, or SNAKE_DIR_COUNT. */
enum snake_dir snake_dir_from_letter(char letter);
/* Reads [x, y]. Anything that is not near a board comes out just off every board. */
struct snake_cell snake_cell_from_json(const json_t *pair);

#endif
