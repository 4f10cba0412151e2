#include "games/snake/wire.h"

#include "base/json_write.h"

const char *snake_fate_name(enum snake_fate fate) {
    static const char *const names[] = {NULL, "wall", "self", "body", "head", "left"};
    return names[fate];
}

static void write_cell(struct snake_cell cell, struct buffer *out) {
    json_write_array(out, NULL);
    json_write_int(out, NULL, cell.x);
    json_write_int(out, NULL, cell.y);
    json_end_array(out);
}

static void write_death(const struct snake *snake, struct buffer *out) {
    json_write_text(out, "cause", snake_fate_name(snake->fate));
    if (snake->killer == SNAKE_NOBODY)
        json_write_null(out, "by");
    else
        json_write_int(out, "by", snake->killer);
    json_write_int(out, "tick", snake->died_on_tick);
}

static void write_snake(const struct snake_field *field, int seat, struct buffer *out) {
    const struct snake *snake = &field->snakes[seat];
    json_write_object(out, NULL);
    json_write_int(out, "seat", seat);
    json_write_array(out, "body");
    for (int i = 0; i < snake->length; i++)
        write_cell(snake_field_segment(field, seat, i), out);
    json_end_array(out);
    json_write_text(out, "dir", snake_dir_names[snake->dir]);
    json_write_bool(out, "alive", snake->fate == FATE_ALIVE);
    json_write_int(out, "score", snake->score);
    if (snake->fate != FATE_ALIVE)
        write_death(snake, out);
    json_end_object(out);
}

void snake_write_food(const struct snake_field *field, struct buffer *out) {
    json_write_array(out, "food");
    for (int i = 0; i < field->food_count; i++)
        write_cell(field->food[i], out);
    json_end_array(out);
}

void snake_write_field(const struct snake_field *field, struct buffer *out) {
    json_write_int(out, "width", field->width);
    json_write_int(out, "height", field->height);
    json_write_int(out, "tick", field->tick);
    snake_write_food(field, out);
    json_write_array(out, "snakes");
    for (int seat = 0; seat < field->snake_count; seat++)
        write_snake(field, seat, out);
    json_end_array(out);
}

void snake_write_deaths(const struct snake_field *field, unsigned seats, struct buffer *out) {
    json_write_array(out, "died");
    for (int seat = 0; seat < field->snake_count; seat++) {
        if (!(seats >> seat & 1U))
            continue;
        json_write_object(out, NULL);
        json_write_int(out, "seat", seat);
        write_death(&field->snakes[seat], out);
        json_end_object(out);
    }
    json_end_array(out);
}

void snake_write_step(const struct snake_field *field, struct snake_step step, struct buffer *out) {
    char letters[SNAKE_MAX_SEATS];
    for (int seat = 0; seat < field->snake_count; seat++)
        letters[seat] = *(step.moved >> seat & 1U ? snake_dir_names[field->snakes[seat].dir] : "-");
    json_write_int(out, "tick", field->tick);
    json_write_chars(out, "steps", letters, (size_t)field->snake_count);
    if (step.ate) {
        json_write_array(out, "ate");
        for (int seat = 0; seat < field->snake_count; seat++)
            if (step.ate >> seat & 1U)
                json_write_int(out, NULL, seat);
        json_end_array(out);
    }
    if (step.died)
        snake_write_deaths(field, step.died, out);
}
