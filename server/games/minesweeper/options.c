#include "games/minesweeper/options.h"

#include "base/json_read.h"
#include "games/minesweeper/layout.h"

enum level { BEGINNER, INTERMEDIATE, EXPERT, CLASSIC, EXTREME, CUSTOM };
enum { DEFAULT_LIVES = 3, MAX_LIVES = 10000, DEFAULT_TURN_SECONDS = 30, MAX_TURN_SECONDS = 600 };
enum { DUEL_SIDE = 16, DUEL_MINES = 51 };

const char *const mines_mode_names[] = {"solo", "coop", "race", "duel", NULL};

static const char *const level_names[] = {"beginner", "intermediate", "expert", "classic",
                                          "extreme",  "custom",       NULL};

static const char *const given_names[] = {"board", "position", NULL};

static const struct preset {
    int width, height, mines, least_ranked_bbbv;
} presets[CUSTOM] = {
    [BEGINNER] = {8, 8, 10, 2},    [INTERMEDIATE] = {16, 16, 40, 30}, [EXPERT] = {32, 16, 100, 100},
    [CLASSIC] = {30, 16, 99, 100}, [EXTREME] = {30, 24, 180, 100},
};

enum { NO_GUESS_BOARDS = CUSTOM, DAILY_BOARD = 2 * CUSTOM, RACE_BOARD, DUEL_BOARD };

#define TIMES(id, title, korean)                                                                   \
    {                                                                                              \
        "minesweeper-" id, "Minesweeper: " title, "지뢰찾기 " korean, BOARD_RECORDS, LOWER_WINS,   \
            "ms"                                                                                   \
    }

/* Indexed by level, and by the names above. */
const struct leaderboard mines_boards[] = {
    TIMES("beginner", "Beginner", "초급"),
    TIMES("intermediate", "Intermediate", "중급"),
    TIMES("expert", "Expert", "고급"),
    TIMES("classic", "Classic", "클래식"),
    TIMES("extreme", "Extreme", "극한"),
    TIMES("beginner-noguess", "Beginner, no guessing", "초급(찍기 없음)"),
    TIMES("intermediate-noguess", "Intermediate, no guessing", "중급(찍기 없음)"),
    TIMES("expert-noguess", "Expert, no guessing", "고급(찍기 없음)"),
    TIMES("classic-noguess", "Classic, no guessing", "클래식(찍기 없음)"),
    TIMES("extreme-noguess", "Extreme, no guessing", "극한(찍기 없음)"),
    {"minesweeper-daily", "Minesweeper: Daily", "지뢰찾기 오늘의 판", BOARD_DAILY, LOWER_WINS,
     "ms"},
    {"minesweeper-race", "Minesweeper: Race", "지뢰찾기 레이스", BOARD_RATINGS, HIGHER_WINS,
     "rating"},
    {"minesweeper-duel", "Minesweeper: Duel", "지뢰찾기 대결", BOARD_RATINGS, HIGHER_WINS,
     "rating"},
    {0},
};

static bool is_given(const json_t *raw, const char *key) {
    const json_t *value = json_object_get(raw, key);
    return value && !json_is_null(value);
}

static bool refuse_conflict(const char *key, const char *other, struct refusal *why) {
    return refuse(why, "conflicting_options", key, "\"%s\" does not go with %s", key, other);
}

static void use_preset(struct mines_options *options, int level) {
    options->level = level;
    options->width = presets[level].width;
    options->height = presets[level].height;
    options->mines = presets[level].mines;
    options->least_ranked_bbbv = presets[level].least_ranked_bbbv;
}

static bool read_daily(const json_t *raw, struct mines_options *options, struct refusal *why) {
    if (options->mode != MODE_SOLO)
        return refuse_conflict("mode", "\"daily\"", why);
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)raw, key, value) {
        if (!json_is_null(value) && strcmp(key, "daily") != 0 && strcmp(key, "mode") != 0)
            return refuse_conflict(key, "\"daily\"", why);
    }
    use_preset(options, INTERMEDIATE);
    options->no_guess = true;
    return true;
}

static bool read_start(const json_t *raw, const struct field *field, int *start,
                       struct refusal *why) {
    if (!is_given(raw, "start"))
        return true;
    if (!layout_read_cell(field, json_object_get(raw, "start"), start))
        return refuse(why, "bad_field", "start",
                      "\"start\" must be [x, y], with x from 0 to %d and y from 0 to %d",
                      field->width - 1, field->height - 1);
    return !field->mined[*start] ||
           refuse(why, "bad_layout", "start", "\"start\" must be a safe cell, and is a mine");
}

static bool read_layout(const json_t *raw, struct mines_options *options, struct refusal *why) {
    const json_t *layout = json_object_get(raw, "layout");
    struct field field;
    field_init(&field, options->width, options->height, 0);
    bool read = layout_read(&field, layout, why) && read_start(raw, &field, &options->start, why);
    options->practice = layout_is_position(layout);
    options->position = options->practice ? layout : NULL;
    options->mines = field.mines;
    field_free(&field);
    int mines = options->mines;
    if (!read || !json_read_int(raw, "mines", OPTIONAL, 0, FIELD_MAX_CELLS, &mines, why))
        return false;
    if (mines != options->mines)
        return refuse(why, "conflicting_options", "mines", "\"mines\" is %d, but \"layout\" has %d",
                      mines, options->mines);
    return true;
}

static int most_mines(int width, int height) {
    int cells = width * height;
    int outside_start = cells - (width < 3 ? width : 3) * (height < 3 ? height : 3);
    return cells / 3 < outside_start ? cells / 3 : outside_start;
}

static bool read_mines(const json_t *raw, struct mines_options *options, struct refusal *why) {
    int most = most_mines(options->width, options->height);
    if (json_number_value(json_object_get(raw, "mines")) > most)
        return refuse_past(why, most, "too_many_mines", "mines",
                           "\"mines\" may be at most %d on a %d×%d board: a third of the cells, "
                           "with room left for the safe start",
                           most, options->width, options->height);
    return json_read_int(raw, "mines", REQUIRED, 1, most > 1 ? most : 1, &options->mines, why);
}

static bool read_board(const json_t *raw, struct mines_options *options, struct refusal *why) {
    int level = -1;
    if (!json_read_choice(raw, "level", OPTIONAL, level_names, &level, why))
        return false;
    options->level = CUSTOM;
    options->fixed = is_given(raw, "layout");
    if (level == CUSTOM || options->fixed || is_given(raw, "width") || is_given(raw, "height") ||
        is_given(raw, "mines"))
        return json_read_int(raw, "width", REQUIRED, 1, FIELD_MAX_SIDE, &options->width, why) &&
               json_read_int(raw, "height", REQUIRED, 1, FIELD_MAX_SIDE, &options->height, why) &&
               (options->fixed ? read_layout(raw, options, why) : read_mines(raw, options, why));
    if (level < 0 && options->mode == MODE_DUEL) {
        options->width = options->height = DUEL_SIDE;
        options->mines = DUEL_MINES;
    } else {
        use_preset(options, level < 0 ? BEGINNER : level);
    }
    return true;
}

static bool read_rules(const json_t *raw, struct mines_options *options, struct refusal *why) {
    enum mines_mode mode = options->mode;
    options->no_guess = mode == MODE_RACE && !options->fixed;
    if (!json_read_bool(raw, "no_guess", OPTIONAL, &options->no_guess, why) ||
        !json_read_bool(raw, "flags_win", OPTIONAL, &options->flags_win, why) ||
        !json_read_int(raw, "lives", OPTIONAL, 1, MAX_LIVES, &options->lives, why) ||
        !json_read_int(raw, "turn_seconds", OPTIONAL, 1, MAX_TURN_SECONDS, &options->turn_seconds,
                       why))
        return false;
    if (options->no_guess && options->fixed)
        return refuse_conflict("no_guess", "\"layout\"", why);
    if (mode == MODE_DUEL && (options->no_guess || options->flags_win))
        return refuse_conflict(options->no_guess ? "no_guess" : "flags_win", "a duel", why);
    if (mode != MODE_COOP && is_given(raw, "lives"))
        return refuse_conflict("lives", "any mode but \"coop\"", why);
    if (mode != MODE_DUEL && is_given(raw, "turn_seconds"))
        return refuse_conflict("turn_seconds", "any mode but \"duel\"", why);
    return true;
}

/* What goes with a layout. The canonical form works out "given" anew, and copies "was_no_guess". */
static bool check_given(const json_t *raw, const struct mines_options *options,
                        struct refusal *why) {
    int given;
    bool was_no_guess;
    if (!json_read_choice(raw, "given", OPTIONAL, given_names, &given, why) ||
        !json_read_bool(raw, "was_no_guess", OPTIONAL, &was_no_guess, why))
        return false;
    if (!options->fixed && (is_given(raw, "start") || is_given(raw, "was_no_guess")))
        return refuse_conflict(is_given(raw, "start") ? "start" : "was_no_guess",
                               "a board that has no \"layout\"", why);
    if (options->mode == MODE_DUEL && options->start != NO_CELL)
        return refuse_conflict("start", "a duel", why);
    if (options->practice && options->mode != MODE_SOLO && options->mode != MODE_COOP)
        return refuse(why, "conflicting_options", "layout",
                      "\"known\" goes only with \"solo\" and \"coop\"");
    return true;
}

bool mines_options_read(const json_t *raw, struct mines_options *options, struct refusal *why) {
    static const char *const keys[] = {"mode",         "level", "width",    "height",       "mines",
                                       "layout",       "daily", "no_guess", "flags_win",    "lives",
                                       "turn_seconds", "start", "given",    "was_no_guess", NULL};
    int mode = MODE_SOLO;
    *options = (struct mines_options){.turn_seconds = DEFAULT_TURN_SECONDS, .start = NO_CELL};
    if (!json_check_keys(raw, keys, why) ||
        !json_read_choice(raw, "mode", OPTIONAL, mines_mode_names, &mode, why) ||
        !json_read_bool(raw, "daily", OPTIONAL, &options->daily, why))
        return false;
    options->mode = (enum mines_mode)mode;
    options->lives = mode == MODE_COOP ? DEFAULT_LIVES : 1;
    if (options->daily)
        return read_daily(raw, options, why);
    return read_board(raw, options, why) && read_rules(raw, options, why) &&
           check_given(raw, options, why);
}

static void add_given(const struct mines_options *options, const json_t *raw, json_t *out) {
    struct field field;
    struct refusal why;
    field_init(&field, options->width, options->height, 0);
    layout_read(&field, json_object_get(raw, "layout"), &why);
    json_t *layout = layout_pack(&field);
    if (options->practice)
        json_object_set_new(layout, "known", json_string(json_text_at(options->position, "known")));
    json_object_set_new(out, "layout", layout);
    if (options->start != NO_CELL)
        json_object_set_new(out, "start", field_cell_to_json(&field, options->start));
    field_free(&field);
    if (is_given(raw, "was_no_guess"))
        json_object_set_new(out, "was_no_guess", json_boolean(json_bool_at(raw, "was_no_guess")));
    /* The layout is secret, but whoever joins must learn that someone may know it. A solo board
     * with nothing but mines keeps the options that it was released with. */
    if (options->mode != MODE_SOLO || options->practice || options->start != NO_CELL)
        json_object_set_new(out, "given", json_string(given_names[options->practice]));
}

static json_t *canonical_form(const struct mines_options *options, const json_t *raw) {
    json_t *out = json_pack("{ss}", "mode", mines_mode_names[options->mode]);
    if (options->daily) {
        json_object_set_new(out, "daily", json_true());
        return out;
    }
    json_object_set_new(out, "level", json_string(level_names[options->level]));
    if (options->level == CUSTOM)
        json_object_update_new(out, json_pack("{sisisi}", "width", options->width, "height",
                                              options->height, "mines", options->mines));
    if (options->fixed)
        add_given(options, raw, out);
    if (options->no_guess || options->mode == MODE_RACE)
        json_object_set_new(out, "no_guess", json_boolean(options->no_guess));
    if (options->flags_win)
        json_object_set_new(out, "flags_win", json_true());
    if (options->mode == MODE_COOP)
        json_object_set_new(out, "lives", json_integer(options->lives));
    if (options->mode == MODE_DUEL)
        json_object_set_new(out, "turn_seconds", json_integer(options->turn_seconds));
    return out;
}

static bool is_default_duel(const struct mines_options *options) {
    return !options->fixed && options->width == DUEL_SIDE && options->height == DUEL_SIDE &&
           options->mines == DUEL_MINES && options->turn_seconds == DEFAULT_TURN_SECONDS;
}

static struct game_terms terms_of(const struct mines_options *options) {
    bool standard = options->level != CUSTOM && !options->flags_win;
    struct game_terms terms = {.min_seats = 2, .max_seats = GAME_MAX_SEATS, .bots = true};
    switch (options->mode) {
    case MODE_SOLO:
        terms = (struct game_terms){
            .min_seats = 1, .max_seats = 1, .personal = true, .daily = options->daily};
        if (options->daily)
            terms.records = mines_boards[DAILY_BOARD].id;
        else if (standard)
            terms.records =
                mines_boards[options->level + (options->no_guess ? NO_GUESS_BOARDS : 0)].id;
        break;
    case MODE_COOP:
        terms.min_seats = 1;
        terms.cooperative = terms.late_join = terms.cursors = true;
        break;
    case MODE_RACE:
        terms.ratings = standard && options->no_guess ? mines_boards[RACE_BOARD].id : NULL;
        break;
    case MODE_DUEL:
        terms.max_seats = 2;
        terms.ratings = is_default_duel(options) ? mines_boards[DUEL_BOARD].id : NULL;
        break;
    }
    return terms;
}

json_t *mines_options_check(const struct game *game, const json_t *raw, struct game_terms *terms,
                            struct refusal *why) {
    (void)game;
    struct mines_options options;
    if (!mines_options_read(raw, &options, why))
        return NULL;
    *terms = terms_of(&options);
    return canonical_form(&options, raw);
}

json_t *mines_options_with_friends(const json_t *options) {
    if (json_bool_at(options, "daily") ||
        strcmp(json_text_at(options, "mode"), mines_mode_names[MODE_SOLO]) != 0)
        return NULL;
    json_t *shared = json_deep_copy(options);
    json_object_set_new(shared, "mode", json_string(mines_mode_names[MODE_COOP]));
    return shared;
}
