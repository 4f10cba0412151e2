#include "games/snake/field.h"

#include "base/alloc.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { NOT_FREE = UINT16_MAX };

struct snake_square {
    uint16_t free_at; /* Its place in free_cells, or NOT_FREE. */
    uint8_t cover;    /* The seat of the snake on it plus one, or 0. */
    bool food;
};

/* Where a head is going, and what it will meet there. */
struct attempt {
    bool moves;
    struct snake_cell to;
    enum snake_fate fate;
    int killer;
};

static int index_of(const struct snake_field *field, struct snake_cell cell) {
    return cell.y * field->width + cell.x;
}

static struct snake_cell cell_at(const struct snake_field *field, int index) {
    return (struct snake_cell){index % field->width, index / field->width};
}

static bool in_play(const struct snake_field *field, struct snake_cell cell) {
    return snake_within(cell, field->width, field->height, field->margin);
}

static int ring_size(const struct snake_field *field) {
    return field->width * field->height + 1;
}

static uint16_t *segment(const struct snake_field *field, const struct snake *snake, int index) {
    return &snake->ring[(snake->head + index) % ring_size(field)];
}

/* Food is drawn by its place in free_cells, so stored matches depend on the order kept here. */
static void update_free_set(struct snake_field *field, int index) {
    struct snake_square *square = &field->squares[index];
    bool is_free = !square->cover && !square->food && in_play(field, cell_at(field, index));
    if (is_free && square->free_at == NOT_FREE) {
        square->free_at = (uint16_t)field->free_count;
        field->free_cells[field->free_count++] = (uint16_t)index;
    } else if (!is_free && square->free_at != NOT_FREE) {
        uint16_t last = field->free_cells[--field->free_count];
        field->free_cells[square->free_at] = last;
        field->squares[last].free_at = square->free_at;
        square->free_at = NOT_FREE;
    }
}

static void set_cover(struct snake_field *field, int index, int seat) {
    field->squares[index].cover = (uint8_t)(seat + 1);
    update_free_set(field, index);
}

static int covered_by(const struct snake_field *field, int index) {
    return field->squares[index].cover - 1;
}

void snake_field_init(struct snake_field *field, int width, int height) {
    int cells = width * height;
    *field = (struct snake_field){.width = width, .height = height, .free_count = cells};
    field->squares = alloc_zeroed((size_t)cells, sizeof *field->squares);
    field->free_cells = alloc_zeroed((size_t)cells, sizeof *field->free_cells);
    for (int i = 0; i < cells; i++)
        field->free_cells[i] = field->squares[i].free_at = (uint16_t)i;
}

void snake_field_free(struct snake_field *field) {
    for (int seat = 0; seat < field->snake_count; seat++)
        free(field->snakes[seat].ring);
    free(field->squares);
    free(field->free_cells);
}

void snake_field_add_snake(struct snake_field *field, const struct snake_cell *body, int length,
                           enum snake_dir dir) {
    assert(field->snake_count < SNAKE_MAX_SEATS);
    int seat = field->snake_count++;
    struct snake *snake = &field->snakes[seat];
    *snake = (struct snake){.length = length, .dir = dir};
    snake->ring = alloc_zeroed((size_t)ring_size(field), sizeof *snake->ring);
    for (int i = 0; i < length; i++) {
        assert(in_play(field, body[i]));
        snake->ring[i] = (uint16_t)index_of(field, body[i]);
        set_cover(field, snake->ring[i], seat);
    }
}

struct snake_cell snake_field_segment(const struct snake_field *field, int seat, int index) {
    return cell_at(field, *segment(field, &field->snakes[seat], index));
}

void snake_field_add_food(struct snake_field *field, struct snake_cell cell) {
    assert(field->food_count < SNAKE_MAX_SEATS);
    field->food[field->food_count++] = cell;
    field->squares[index_of(field, cell)].food = true;
    update_free_set(field, index_of(field, cell));
}

static void remove_food(struct snake_field *field, struct snake_cell cell) {
    int kept = 0;
    for (int i = 0; i < field->food_count; i++)
        if (!snake_same_cell(field->food[i], cell))
            field->food[kept++] = field->food[i];
    field->food_count = kept;
    field->squares[index_of(field, cell)].food = false;
    update_free_set(field, index_of(field, cell));
}

bool snake_field_scatter_food(struct snake_field *field, int count, struct rng *rng) {
    int before = field->food_count;
    while (field->food_count < count && field->free_count > 0) {
        int index = field->free_cells[rng_below(rng, (uint32_t)field->free_count)];
        snake_field_add_food(field, cell_at(field, index));
    }
    return field->food_count > before;
}

void snake_field_close_ring(struct snake_field *field) {
    int ring = field->margin++, right = field->width - 1 - ring, bottom = field->height - 1 - ring;
    for (int x = ring; x <= right; x++) {
        remove_food(field, (struct snake_cell){x, ring});
        remove_food(field, (struct snake_cell){x, bottom});
    }
    for (int y = ring; y <= bottom; y++) {
        remove_food(field, (struct snake_cell){ring, y});
        remove_food(field, (struct snake_cell){right, y});
    }
}

void snake_field_steer(struct snake_field *field, int seat, struct snake_turn turn) {
    struct snake *snake = &field->snakes[seat];
    enum snake_dir before =
        snake->turn_count ? snake->turns[snake->turn_count - 1].dir : snake->dir;
    if (snake->turn_count < SNAKE_MAX_TURNS && turn.dir != before &&
        turn.dir != snake_opposite(before))
        snake->turns[snake->turn_count++] = turn;
}

void snake_field_kill(struct snake_field *field, int seat, enum snake_fate fate, int killer) {
    struct snake *snake = &field->snakes[seat];
    snake->fate = fate;
    snake->killer = killer;
    snake->died_on_tick = field->tick;
    for (int i = 0; i < snake->length; i++) {
        int index = *segment(field, snake, i);
        /* Another head may have taken the cell that its tail left. */
        if (covered_by(field, index) == seat)
            set_cover(field, index, SNAKE_NOBODY);
    }
}

/* Takes a turn that is due, and lifts the tail before any head lands. */
static struct attempt set_off(struct snake_field *field, int seat) {
    struct snake *snake = &field->snakes[seat];
    if (snake->turn_count && snake->turns[0].tick <= field->tick) {
        snake->dir = snake->turns[0].dir;
        snake->turn_count--;
        memmove(snake->turns, snake->turns + 1, (size_t)snake->turn_count * sizeof *snake->turns);
    }
    int tail = *segment(field, snake, snake->length - 1);
    if (snake->length == 1 || *segment(field, snake, snake->length - 2) != tail)
        set_cover(field, tail, SNAKE_NOBODY);
    return (struct attempt){.moves = true,
                            .to = snake_neighbour(snake_field_segment(field, seat, 0), snake->dir),
                            .killer = SNAKE_NOBODY};
}

static void judge(const struct snake_field *field, struct attempt *attempts, int seat) {
    struct attempt *own = &attempts[seat];
    if (!in_play(field, own->to)) {
        own->fate = FATE_WALL;
        return;
    }
    own->killer = covered_by(field, index_of(field, own->to));
    if (own->killer != SNAKE_NOBODY) {
        own->fate = own->killer == seat ? FATE_SELF : FATE_BODY;
        return;
    }
    int longest = field->snakes[seat].length - 1;
    for (int other = 0; other < field->snake_count; other++)
        if (other != seat && attempts[other].moves &&
            snake_same_cell(attempts[other].to, own->to) && field->snakes[other].length > longest) {
            longest = field->snakes[other].length;
            own->fate = FATE_HEAD;
            own->killer = other;
        }
}

static void advance(struct snake_field *field, int seat, struct snake_cell to, bool grows) {
    struct snake *snake = &field->snakes[seat];
    snake->head = (snake->head + ring_size(field) - 1) % ring_size(field);
    snake->ring[snake->head] = (uint16_t)index_of(field, to);
    set_cover(field, index_of(field, to), seat);
    if (grows) {
        *segment(field, snake, snake->length) = *segment(field, snake, snake->length - 1);
        snake->length++;
    }
}

struct snake_step snake_field_step(struct snake_field *field) {
    struct attempt attempts[SNAKE_MAX_SEATS] = {0};
    struct snake_step step = {0};
    int count = field->snake_count;
    field->tick++;
    for (int seat = 0; seat < count; seat++) {
        enum snake_dir before = field->snakes[seat].dir;
        if (field->snakes[seat].fate == FATE_ALIVE)
            attempts[seat] = set_off(field, seat);
        if (field->snakes[seat].dir != before)
            step.turned |= 1U << seat;
    }
    for (int seat = 0; seat < count; seat++) {
        if (!attempts[seat].moves)
            continue;
        step.moved |= 1U << seat;
        judge(field, attempts, seat);
        if (attempts[seat].fate != FATE_WALL &&
            field->squares[index_of(field, attempts[seat].to)].food)
            step.ate |= 1U << seat;
    }
    for (int seat = 0; seat < count; seat++) {
        const struct attempt *attempt = &attempts[seat];
        bool ate = step.ate >> seat & 1U;
        if (ate) {
            field->snakes[seat].score++;
            remove_food(field, attempt->to);
        }
        if (attempt->fate != FATE_ALIVE) {
            step.died |= 1U << seat;
            snake_field_kill(field, seat, attempt->fate, attempt->killer);
        } else if (attempt->moves) {
            advance(field, seat, attempt->to, ate);
        }
    }
    return step;
}
