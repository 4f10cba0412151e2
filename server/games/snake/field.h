/* The board and the rules of one tick: all move, then feed, then the dead are taken away.
 *
 * A step touches heads and tails only. Bodies are rings, each cell knows who covers it, and the
 * cells that could take food are kept as a set, so neither a collision nor new food needs a search.
 */
#ifndef GAMES_SNAKE_FIELD_H
#define GAMES_SNAKE_FIELD_H

#include "base/rng.h"
#include "games/snake/grid.h"

enum { SNAKE_MAX_TURNS = 8, SNAKE_NOBODY = -1 };

enum snake_fate { FATE_ALIVE, FATE_WALL, FATE_SELF, FATE_BODY, FATE_HEAD, FATE_LEFT };

struct snake {
    uint16_t *ring; /* Cell indexes, from `head` on. A repeated last cell is growth to come. */
    int head, length;
    enum snake_dir dir;
    int score;
    enum snake_fate fate;
    int killer, died_on_tick; /* The dead keep the body that they had before the fatal step. */
    struct snake_turn {
        enum snake_dir dir;
        int tick; /* Not before this one. */
    } turns[SNAKE_MAX_TURNS];
    int turn_count;
};

struct snake_field {
    int width, height, margin, tick;
    struct snake snakes[SNAKE_MAX_SEATS];
    int snake_count;
    struct snake_cell food[SNAKE_MAX_SEATS];
    int food_count;
    struct snake_square *squares;
    uint16_t *free_cells;
    int free_count;
};

/* What a step did, one bit a seat. */
struct snake_step {
    unsigned moved, turned, ate, died;
};

void snake_field_init(struct snake_field *field, int width, int height);
void snake_field_free(struct snake_field *field);
/* Takes the next seat. `body` is head first. */
void snake_field_add_snake(struct snake_field *field, const struct snake_cell *body, int length,
                           enum snake_dir dir);
void snake_field_add_food(struct snake_field *field, struct snake_cell cell);
/* Adds food at random free cells until there is `count`, or no room. True if it added any. */
bool snake_field_scatter_food(struct snake_field *field, int count, struct rng *rng);
/* Walls off the outermost ring still in play, and takes its food away. */
void snake_field_close_ring(struct snake_field *field);

/* Queues a turn, unless it repeats or reverses the one before it or the queue is full. */
void snake_field_steer(struct snake_field *field, int seat, struct snake_turn turn);
struct snake_step snake_field_step(struct snake_field *field);
void snake_field_kill(struct snake_field *field, int seat, enum snake_fate fate, int killer);

/* Segment 0 is the head. */
struct snake_cell snake_field_segment(const struct snake_field *field, int seat, int index);

#endif
