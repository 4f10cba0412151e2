#include "games/snake/grid.h"

const char *const snake_dir_names[] = {"up", "down", "left", "right", NULL};

enum snake_dir snake_dir_from_letter(char letter) {
    enum snake_dir dir = SNAKE_UP;
    while (dir < SNAKE_DIR_COUNT && snake_dir_names[dir][0] != letter)
        dir++;
    return dir;
}

static int read_coordinate(const json_t *value) {
    json_int_t number = json_integer_value(value);
    return json_is_integer(value) && number >= 0 && number < SNAKE_MAX_SIDE ? (int)number : -1;
}

struct snake_cell snake_cell_from_json(const json_t *pair) {
    return (struct snake_cell){read_coordinate(json_array_get(pair, 0)),
                               read_coordinate(json_array_get(pair, 1))};
}
