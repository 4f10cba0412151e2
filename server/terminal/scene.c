/* Each frame is drawn whole into ncurses' buffer, which sends only what changed: no flicker.
 * A cell is two columns wide. Where that does not fit, as 25 rows do not in 80×24, it is half a
 * character, drawn with block glyphs.
 */
#include "terminal/scene.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "terminal/screen.h"

#include <curses.h>
#include <stdio.h>
#include <stdlib.h>

enum { TEXT_ROWS = 2, PANEL_COLUMNS = 24, WALL_WARNING_TICKS = 20, BRIGHT = 8 };

struct tile {
    enum { TILE_EMPTY, TILE_WALL, TILE_CLOSING, TILE_FOOD, TILE_BODY, TILE_HEAD, TILE_CRASH } kind;
    int colour;
};

/* The board with its frame, and where it goes. */
struct picture {
    int width, height;
    struct tile *tiles;
    bool compact;
    int top, left, rows, columns;
};

static int seat_colour(const struct scene *scene, int seat) {
    static const int rivals[] = {COLOR_CYAN, COLOR_YELLOW, COLOR_MAGENTA, COLOR_BLUE, 208,
                                 141,        218};
    int own = scene->seat < 0 ? 0 : scene->seat;
    if (seat == own)
        return COLOR_GREEN;
    size_t index = (size_t)(seat - (seat > own)) % COUNT_OF(rivals);
    return rivals[index] < COLORS ? rivals[index] : rivals[index % 4];
}

static const char *seat_name(const struct scene *scene, int seat) {
    size_t i;
    const json_t *player;
    json_array_foreach(scene->players, i, player)
        if (json_is_integer(json_object_get(player, "seat")) && json_int_at(player, "seat") == seat)
            return *json_text_at(player, "name") ? json_text_at(player, "name") : "(deleted)";
    return "(left)";
}

static int bounded(const json_t *object, const char *key, int most) {
    int64_t value = json_int_at(object, key);
    return value < 0 ? 0 : value > most ? most : (int)value;
}

static void paint(struct picture *picture, struct snake_cell cell, struct tile tile) {
    if (snake_within(cell, picture->width - 2, picture->height - 2, 0))
        picture->tiles[(cell.y + 1) * picture->width + cell.x + 1] = tile;
}

static void paint_walls(struct picture *picture, const json_t *state) {
    int margin = bounded(state, "margin", SNAKE_MAX_SIDE) + 1;
    int closes = bounded(state, "closes_on_tick", INT32_MAX);
    bool warns = closes && closes - bounded(state, "tick", INT32_MAX) <= WALL_WARNING_TICKS;
    for (int i = 0; i < picture->width * picture->height; i++) {
        struct snake_cell cell = {i % picture->width, i / picture->width};
        if (!snake_within(cell, picture->width, picture->height, margin))
            picture->tiles[i] = (struct tile){TILE_WALL, COLORS > BRIGHT ? BRIGHT : COLOR_WHITE};
        else if (warns && !snake_within(cell, picture->width, picture->height, margin + 1))
            picture->tiles[i] = (struct tile){TILE_CLOSING, COLORS > 52 ? 52 : COLOR_MAGENTA};
    }
}

static void paint_snakes(struct picture *picture, const struct scene *scene) {
    size_t seat, i;
    const json_t *snake, *cell;
    json_array_foreach(json_object_get(scene->state, "snakes"), seat, snake) {
        bool alive = json_bool_at(snake, "alive");
        /* The dead are out of the way, but for the crash that ended the match. */
        if (!alive &&
            !(scene->over && json_int_at(snake, "tick") == json_int_at(scene->state, "tick")))
            continue;
        const json_t *body = json_object_get(snake, "body");
        int colour = seat_colour(scene, (int)seat);
        json_array_foreach(body, i, cell)
            paint(picture, snake_cell_from_json(cell), (struct tile){TILE_BODY, colour});
        paint(picture, snake_cell_from_json(json_array_get(body, 0)),
              (struct tile){alive ? TILE_HEAD : TILE_CRASH, colour});
    }
}

static void paint_board(struct picture *picture, const struct scene *scene) {
    size_t i;
    const json_t *cell;
    paint_walls(picture, scene->state);
    json_array_foreach(json_object_get(scene->state, "food"), i, cell)
        paint(picture, snake_cell_from_json(cell), (struct tile){TILE_FOOD, COLOR_RED});
    paint_snakes(picture, scene);
}

static void draw_wide(const struct picture *picture) {
    static const struct {
        const char *ascii, *unicode;
        unsigned attributes;
    } looks[] = {
        [TILE_EMPTY] = {"  ", "  ", A_NORMAL},   [TILE_WALL] = {"##", "▒▒", A_NORMAL},
        [TILE_CLOSING] = {"::", "░░", A_NORMAL}, [TILE_FOOD] = {"()", "()", A_BOLD},
        [TILE_BODY] = {"[]", "██", A_NORMAL},    [TILE_HEAD] = {"oo", "oo", A_REVERSE},
        [TILE_CRASH] = {"xx", "xx", A_REVERSE},
    };
    bool unicode = screen_has_unicode();
    for (int i = 0; i < picture->width * picture->height; i++) {
        struct tile tile = picture->tiles[i];
        if (tile.kind == TILE_EMPTY)
            continue;
        screen_set_style(tile.colour, COLOUR_DEFAULT, looks[tile.kind].attributes);
        screen_put_text(picture->top + i / picture->width, picture->left + 2 * (i % picture->width),
                        2, unicode ? looks[tile.kind].unicode : looks[tile.kind].ascii);
    }
}

static int half_colour(const struct picture *picture, int x, int y) {
    struct tile tile =
        y < picture->height ? picture->tiles[y * picture->width + x] : (struct tile){TILE_EMPTY, 0};
    if (tile.kind == TILE_EMPTY)
        return COLOUR_DEFAULT;
    bool stands_out = tile.kind >= TILE_HEAD && tile.colour < BRIGHT && COLORS > BRIGHT;
    return stands_out ? tile.colour + BRIGHT : tile.colour;
}

static void draw_compact(const struct picture *picture) {
    for (int row = 0; row < picture->rows; row++)
        for (int x = 0; x < picture->width; x++) {
            int upper = half_colour(picture, x, 2 * row);
            int lower = half_colour(picture, x, 2 * row + 1);
            if (upper == COLOUR_DEFAULT && lower == COLOUR_DEFAULT)
                continue;
            bool lower_only = upper == COLOUR_DEFAULT;
            screen_set_style(lower_only ? lower : upper, lower_only ? upper : lower, A_NORMAL);
            screen_put_text(picture->top + row, picture->left + x, 1, lower_only ? "▄" : "▀");
        }
}

static void draw_centred(int row, int middle, unsigned attributes, const char *text) {
    int column = middle - screen_text_columns(text) / 2;
    screen_set_style(COLOUR_DEFAULT, COLOUR_DEFAULT, attributes);
    screen_put_text(row, column < 0 ? 0 : column, COLS, text);
}

static void draw_player(const struct scene *scene, int seat, int row, int column) {
    const json_t *snake = json_array_get(json_object_get(scene->state, "snakes"), (size_t)seat);
    bool out = snake && !json_bool_at(snake, "alive");
    char score[16] = "";
    if (snake)
        snprintf(score, sizeof score, "%4d", bounded(snake, "score", INT16_MAX));
    screen_set_style(seat_colour(scene, seat), COLOUR_DEFAULT, out ? A_DIM : A_BOLD);
    screen_put_text(row, column, 1, out ? "x" : seat == scene->seat ? ">" : " ");
    screen_put_text(row, column + 2, PANEL_COLUMNS - 8, seat_name(scene, seat));
    screen_put_text(row, column + PANEL_COLUMNS - 6, 5, score);
}

static void write_outcome(const struct scene *scene, char line[SCENE_LINE_SIZE]) {
    const json_t *snakes = json_object_get(scene->state, "snakes"), *snake;
    size_t seat;
    snprintf(line, SCENE_LINE_SIZE, " Game Over%s ", json_array_size(snakes) > 1 ? ": a draw" : "");
    json_array_foreach(snakes, seat, snake) {
        if (json_bool_at(snake, "alive") && (int)seat == scene->seat)
            snprintf(line, SCENE_LINE_SIZE, " You win! ");
        else if (json_bool_at(snake, "alive"))
            snprintf(line, SCENE_LINE_SIZE, " Game Over: %s wins ", seat_name(scene, (int)seat));
    }
}

static void draw_banner(const struct scene *scene, int row, int middle) {
    char line[SCENE_LINE_SIZE] = "";
    if (scene->banner)
        snprintf(line, sizeof line, " %s ", scene->banner);
    else if (scene->over)
        write_outcome(scene, line);
    else if (scene->starts_in_ms > 0)
        snprintf(line, sizeof line, " %sStarting in %d ", scene->seat < 0 ? "" : "You are green. ",
                 (int)((scene->starts_in_ms - 1) / 1000 + 1));
    draw_centred(row, middle, A_REVERSE | A_BOLD, line);
}

static void draw_text_rows(const struct scene *scene, int top, int bottom) {
    const json_t *own =
        json_array_get(json_object_get(scene->state, "snakes"), (size_t)scene->seat);
    char line[SCENE_LINE_SIZE];
    if (own)
        snprintf(line, sizeof line, "Score: %d   %s", bounded(own, "score", INT16_MAX),
                 scene->title);
    draw_centred(top, COLS / 2, A_BOLD, own ? line : scene->title);
    draw_centred(bottom, COLS / 2, A_NORMAL, scene->keys);
}

static void draw_waiting_room(const struct scene *scene) {
    int top = LINES > SNAKE_MAX_SEATS + 6 ? (LINES - SNAKE_MAX_SEATS - 6) / 2 : 0, row = top + 4;
    size_t i;
    const json_t *player;
    json_array_foreach(scene->players, i, player)
        if (json_is_integer(json_object_get(player, "seat")) && row < LINES - 2)
            draw_player(scene, bounded(player, "seat", INT16_MAX), row++,
                        (COLS - PANEL_COLUMNS) / 2 + 2);
    draw_banner(scene, top + 2, COLS / 2);
    draw_text_rows(scene, top, row + 1);
}

/* Picks the largest form that fits. Failing that, it leaves the size of the smallest. */
static bool lay_out(struct picture *picture) {
    picture->columns = 2 * picture->width;
    picture->rows = picture->height;
    if ((picture->columns > COLS || picture->rows + TEXT_ROWS > LINES) && screen_has_unicode() &&
        has_colors()) {
        picture->compact = true;
        picture->columns = picture->width;
        picture->rows = (picture->height + 1) / 2;
    }
    picture->top = (LINES - picture->rows) / 2;
    picture->left = (COLS - picture->columns) / 2;
    return picture->columns <= COLS && picture->rows + TEXT_ROWS <= LINES;
}

static void draw_too_small(const struct picture *picture) {
    char line[SCENE_LINE_SIZE];
    snprintf(line, sizeof line, "Need %dx%d", picture->columns, picture->rows + TEXT_ROWS);
    int top = LINES > 3 ? (LINES - 3) / 2 : 0;
    draw_centred(top, COLS / 2, A_BOLD, COLS < 16 ? "Too small" : "Window too small");
    draw_centred(top + 1, COLS / 2, A_NORMAL, line);
    draw_centred(top + 2, COLS / 2, A_NORMAL, "Q quits");
}

static bool draw_match(const struct scene *scene) {
    struct picture picture = {.width = bounded(scene->state, "width", SNAKE_MAX_SIDE) + 2,
                              .height = bounded(scene->state, "height", SNAKE_MAX_SIDE) + 2};
    if (!lay_out(&picture)) {
        draw_too_small(&picture);
        return false;
    }
    int seats = (int)json_array_size(json_object_get(scene->state, "snakes"));
    if ((seats > 1 || scene->seat < 0) && picture.columns + PANEL_COLUMNS <= COLS) {
        picture.left -= PANEL_COLUMNS / 2;
        for (int seat = 0; seat < seats && seat < picture.rows; seat++)
            draw_player(scene, seat, picture.top + seat, picture.left + picture.columns + 1);
    }
    picture.tiles =
        alloc_zeroed((size_t)picture.width * (size_t)picture.height, sizeof(struct tile));
    paint_board(&picture, scene);
    if (picture.compact)
        draw_compact(&picture);
    else
        draw_wide(&picture);
    free(picture.tiles);
    /* The countdown stands on the frame, where it hides no snake. */
    bool counting = !scene->banner && !scene->over;
    draw_banner(scene, picture.top + (counting ? 0 : picture.rows / 2),
                picture.left + picture.columns / 2);
    draw_text_rows(scene, picture.top - 1, picture.top + picture.rows);
    return true;
}

bool scene_draw(const struct scene *scene) {
    bool fits = true;
    erase();
    if (scene->state)
        fits = draw_match(scene);
    else
        draw_waiting_room(scene);
    refresh();
    return fits;
}
