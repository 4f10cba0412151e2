#include "games/dropin/declaration/declaration.h"

#include "games/dropin/declaration/moves.h"
#include "games/dropin/declaration/options.h"

static void read_color(struct reader *reader) {
    reader_expect(reader, LUA_TSTRING, "a colour such as \"#ffb86b\"");
    const char *color = lua_tostring(reader->lua, -1);
    size_t digits = color[0] == '#' ? strspn(color + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || color[digits + 1])
        reader_fail(reader, "must be a colour such as \"#ffb86b\"");
    reader->edition->color = edition_own(reader->edition, alloc_text(color));
}

static void read_looks(struct reader *reader) {
    struct edition *edition = reader->edition;
    struct people_text title = {edition->game.id, edition->game.id};
    if (reader_enter(reader, "title")) {
        title = reader_people_text(reader, DROPIN_MAX_TITLE_CHARACTERS);
        reader_leave(reader);
    }
    edition->game.title = title.english;
    edition->game.korean_title = title.korean;
    edition->pitch = (struct people_text){"", ""};
    if (reader_enter(reader, "pitch")) {
        edition->pitch = reader_people_text(reader, DROPIN_MAX_PITCH_CHARACTERS);
        reader_leave(reader);
    }
    if (reader_enter(reader, "color")) {
        read_color(reader);
        reader_leave(reader);
    }
}

static void read_seats(struct reader *reader) {
    static const char *const keys[] = {"min", "max", NULL};
    struct edition *edition = reader->edition;
    if (lua_type(reader->lua, -1) == LUA_TNUMBER) {
        edition->min_seats = edition->max_seats = reader_int(reader, 1, GAME_MAX_SEATS);
        return;
    }
    reader_expect(reader, LUA_TTABLE, "a number, or a table such as { min = 2, max = 6 }");
    reader_check_keys(reader, keys);
    reader_require(reader, "min", "2");
    edition->min_seats = reader_int(reader, 1, GAME_MAX_SEATS);
    reader_leave(reader);
    reader_require(reader, "max", "6");
    edition->max_seats = reader_int(reader, edition->min_seats, GAME_MAX_SEATS);
    reader_leave(reader);
}

static void read_boards(struct reader *reader) {
    struct edition *edition = reader->edition;
    const struct game *game = &edition->game;
    struct leaderboard *board = edition->boards;
    if (edition->max_seats > 1) {
        *board = (struct leaderboard){game->id,      game->title, game->korean_title,
                                      BOARD_RATINGS, HIGHER_WINS, "rating"};
        edition->ratings = board++;
    }
    if (!reader_enter(reader, "records"))
        return;
    const char *order = lua_isstring(reader->lua, -1) ? lua_tostring(reader->lua, -1) : "";
    bool lowest = strcmp(order, "lowest") == 0;
    if (!lowest && strcmp(order, "highest") != 0)
        reader_fail(reader, "must be \"highest\" or \"lowest\"");
    if (edition->min_seats > 1)
        reader_fail(reader, "are of one player's scores, so seats must allow 1");
    const char *id = lua_pushfstring(reader->lua, "%s-%s", game->id, order);
    *board = (struct leaderboard){
        edition_own(edition, alloc_text(id)), game->title, game->korean_title, BOARD_RECORDS,
        lowest ? LOWER_WINS : HIGHER_WINS,    "points"};
    edition->records = board;
    lua_pop(reader->lua, 1);
    reader_leave(reader);
}

static bool takes_a_seat(lua_State *lua) {
    lua_Debug function;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">u", &function);
    return function.nparams > 1 || function.isvararg;
}

static void read_callbacks(struct reader *reader) {
    static const char *const required[CALLBACK_COUNT] = {
        [CALLBACK_SETUP] = "function(seats, options, first) return { to_move = first } end",
        [CALLBACK_VIEW] = "function(state, seat) return { to_move = state.to_move } end",
        [CALLBACK_RESULT] =
            "function(state) return state.winner and { winner = state.winner } end"};
    struct edition *edition = reader->edition;
    for (enum callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        if (required[callback])
            reader_require(reader, callback_name(callback), required[callback]);
        else if (!reader_enter(reader, callback_name(callback)))
            continue;
        edition->callback_lines[callback] = reader_function(reader);
        if (callback == CALLBACK_VIEW)
            edition->view_is_shared = !takes_a_seat(reader->lua);
        if (callback == CALLBACK_IMAGINE && !edition->callback_lines[CALLBACK_LEGAL])
            reader_fail(reader, "is for bots that search, which also need \"legal\"");
        reader_leave(reader);
    }
}

void declaration_read(lua_State *lua, struct edition *edition, const char *const *reserved_moves) {
    static const char *const keys[] = {
        "seats",   "setup",   "moves", "view",     "result", "title",   "pitch", "color", "options",
        "records", "timeout", "leave", "progress", "legal",  "imagine", "bot",   NULL};
    struct reader reader = {.lua = lua, .edition = edition};
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    if (!lua_istable(lua, -1))
        reader_fail(&reader,
                    "must be a table that the script returns: end it with "
                    "return { seats = 2, setup = ..., moves = ..., view = ..., result = ... }");
    reader_check_keys(&reader, keys);
    read_looks(&reader);
    reader_require(&reader, "seats", "2");
    read_seats(&reader);
    reader_leave(&reader);
    read_boards(&reader);
    if (reader_enter(&reader, "options")) {
        declared_options_read(&reader);
        reader_leave(&reader);
    }
    reader_require(&reader, "moves", "{ pass = { play = function(state, seat, move) ... end } }");
    declared_moves_read(&reader, reserved_moves);
    reader_leave(&reader);
    read_callbacks(&reader);
}
