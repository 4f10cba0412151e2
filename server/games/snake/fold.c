/* The client's half of the protocol: a view plus a diff gives the next view. */
#include "games/snake/snake.h"

#include "base/alloc.h"
#include "base/json_read.h"

static json_t *snake_at(const json_t *snakes, const json_t *seat) {
    return json_is_integer(seat) ? json_array_get(snakes, (size_t)json_integer_value(seat)) : NULL;
}

static void copy_fields(json_t *to, const json_t *from, const char *const *keys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const json_t *value = json_object_get(from, keys[i]);
        if (value)
            json_object_set_new(to, keys[i], json_deep_copy(value));
    }
}

static void fold_death(json_t *snake, const json_t *death) {
    static const char *const keys[] = {"cause", "by", "tick"};
    json_object_set_new(snake, "alive", json_false());
    copy_fields(snake, death, keys, COUNT_OF(keys));
}

static void fold_step(json_t *snake, enum snake_dir dir) {
    json_object_set_new(snake, "dir", json_string(snake_dir_names[dir]));
    if (!json_bool_at(snake, "alive"))
        return;
    json_t *body = json_object_get(snake, "body");
    struct snake_cell head = snake_neighbour(snake_cell_from_json(json_array_get(body, 0)), dir);
    json_array_insert_new(body, 0, json_pack("[ii]", head.x, head.y));
    json_array_remove(body, json_array_size(body) - 1);
}

static void fold_meal(json_t *snake) {
    int64_t score = json_int_at(snake, "score");
    json_object_set_new(snake, "score", json_integer(score < INT64_MAX ? score + 1 : score));
    json_t *body = json_object_get(snake, "body");
    size_t length = json_array_size(body);
    if (json_bool_at(snake, "alive") && length <= (size_t)SNAKE_MAX_SIDE * SNAKE_MAX_SIDE)
        json_array_append(body, json_array_get(body, length - 1));
}

void snake_fold(json_t *view, const json_t *diff) {
    static const char *const replaced[] = {"tick",           "food",         "margin",
                                           "closes_on_tick", "starts_in_ms", "paused"};
    const json_t *snakes = json_object_get(view, "snakes");
    const char *steps = json_text_at(diff, "steps");
    size_t i;
    json_t *entry;
    if (*steps || json_bool_at(diff, "paused"))
        json_object_del(view, "starts_in_ms");
    copy_fields(view, diff, replaced, COUNT_OF(replaced));
    json_array_foreach(json_object_get(diff, "died"), i, entry)
        fold_death(snake_at(snakes, json_object_get(entry, "seat")), entry);
    for (i = 0; steps[i]; i++) {
        enum snake_dir dir = snake_dir_from_letter(steps[i]);
        if (dir != SNAKE_DIR_COUNT)
            fold_step(json_array_get(snakes, i), dir);
    }
    json_array_foreach(json_object_get(diff, "ate"), i, entry)
        fold_meal(snake_at(snakes, entry));
}
