#include "games/dropin/standing.h"

#include "base/json_read.h"
#include "games/dropin/sandbox/keys.h"

#include <math.h>

static audience read_seat(lua_State *lua, const char *what, int seats) {
    int64_t seat;
    if (sandbox_read_whole(lua, 0, seats - 1, &seat))
        return AUDIENCE_OF(seat);
    if (lua_type(lua, -1) == LUA_TNUMBER)
        sandbox_fail(lua, "%s is %s, but the seats are 0 to %d", what, lua_tostring(lua, -1),
                     seats - 1);
    sandbox_fail(lua, "%s must be a seat from 0 to %d, but is a %s", what, seats - 1,
                 luaL_typename(lua, -1));
}

/* A seat, or a list of them. */
static audience read_seats(lua_State *lua, const char *what, int seats) {
    if (!lua_istable(lua, -1))
        return read_seat(lua, what, seats);
    audience all = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        all |= read_seat(lua, what, seats);
    return all;
}

/* Pushes an entry of the table on top of the stack; unless it is nil or false. */
static bool push_entry(lua_State *lua, const char *key) {
    script_get(lua, -1, key);
    if (lua_toboolean(lua, -1))
        return true;
    lua_pop(lua, 1);
    return false;
}

static bool read_flag(lua_State *lua, const char *key, bool otherwise) {
    bool flag = script_get(lua, -1, key) == LUA_TNIL ? otherwise : lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

static bool read_per_seat(lua_State *lua, const char *key, int seats, int64_t *values) {
    if (!push_entry(lua, key))
        return false;
    for (int seat = 0; seat < seats; seat++) {
        if (!lua_istable(lua, -1))
            sandbox_fail(lua, "result's %s must be a table with a number for each seat", key);
        if (lua_rawgeti(lua, -1, seat) == LUA_TNIL)
            sandbox_fail(lua, "result's %s has nothing for seat %d%s", key, seat,
                         seat ? "" : "; seats count from 0, as in { [0] = 7, [1] = 3 }");
        if (!sandbox_read_whole(lua, -JSON_MAX_SAFE_INT, JSON_MAX_SAFE_INT, &values[seat]))
            sandbox_fail(lua, "result's %s[%d] must be a whole number within 2^53", key, seat);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return true;
}

/* A misspelt key would turn a win into a draw. */
static void check_keys(lua_State *lua, const char *known) {
    struct key_list keys = keys_sort(lua, -1);
    for (size_t i = 0; i < keys.count; i++) {
        struct key key = keys_at(lua, keys, i);
        const char *name = key.kind == KEY_STRING ? key.text : "a value with no name";
        const char *found = *name ? strstr(known, name) : NULL;
        if (!found || (found > known && found[-1] != ' ') || !strchr(",", found[strlen(name)]))
            sandbox_fail(lua, "%s gave \"%.40s\", but its keys are %s",
                         sandbox_of(lua)->callee.name, name, known);
    }
    keys_release(lua, keys);
}

static bool records_lowest(const struct edition *edition) {
    return edition->records && edition->records->order == LOWER_WINS;
}

/* Winners come first, and then the lower `places`. */
static void rank_seats(struct standing *standing, audience winners, const int64_t *places) {
    standing->over = true;
    standing->to_move = 0;
    for (int seat = 0; seat < standing->seats; seat++) {
        struct seat_result *result = &standing->result.seat[seat];
        *result = (struct seat_result){.played = true, .won = winners >> seat & 1, .rank = 1};
        for (int other = 0; other < standing->seats; other++) {
            bool other_won = winners >> other & 1;
            result->rank += other_won != result->won ? other_won : places[other] < places[seat];
        }
    }
    standing->result.unranked = standing->seats == 1 && !winners ? "lost" : NULL;
}

/* Nobody, in a tie of all: that is a draw. */
static audience first_placed(const int64_t *places, int seats) {
    audience first = 0;
    int64_t best = INT64_MAX;
    for (int seat = 0; seat < seats; seat++) {
        if (places[seat] <= best)
            first = (places[seat] == best ? first : 0) | AUDIENCE_OF(seat);
        best = places[seat] < best ? places[seat] : best;
    }
    return seats > 1 && first == AUDIENCE_OF(seats) - 1 ? 0 : first;
}

static void read_result(lua_State *lua, const struct edition *edition, struct standing *standing) {
    if (!lua_istable(lua, -1))
        sandbox_fail(lua, "result must return nil while the match goes on, and then a table such "
                          "as { winner = 0 }, or {} for a draw");
    check_keys(lua, "winner, winners, scores, lowest_wins, ranks");
    int seats = standing->seats;
    int64_t scores[GAME_MAX_SEATS] = {0}, places[GAME_MAX_SEATS] = {0};
    standing->scored = read_per_seat(lua, "scores", seats, scores);
    bool lowest_wins = read_flag(lua, "lowest_wins", records_lowest(edition));
    for (int seat = 0; seat < seats; seat++)
        places[seat] = lowest_wins ? scores[seat] : -scores[seat];
    bool ranked = read_per_seat(lua, "ranks", seats, places);
    audience winners = ranked || standing->scored ? first_placed(places, seats) : 0;
    if (push_entry(lua, "winners") || push_entry(lua, "winner"))
        winners = read_seats(lua, "result's winner", seats);
    if (seats == 1 && winners && edition->records && !standing->scored)
        sandbox_fail(lua, "a game with records must give scores, as in { scores = { [0] = 12 } }");
    rank_seats(standing, winners, places);
    for (int seat = 0; seat < seats; seat++)
        standing->result.seat[seat].score = scores[seat];
}

void standing_read(lua_State *lua, const struct edition *edition, struct standing *standing) {
    struct sandbox *sandbox = sandbox_of(lua);
    struct sandbox_callee mover = sandbox->callee;
    int top = lua_gettop(lua);
    standing->over = false;
    script_push(lua, edition, CALLBACK_RESULT);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_STATE);
    lua_call(lua, 1, 1);
    if (lua_toboolean(lua, -1)) {
        read_result(lua, edition, standing);
    } else {
        sandbox->callee = mover;
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_STATE);
        standing->to_move = push_entry(lua, "to_move")
                                ? read_seats(lua, "state.to_move", standing->seats)
                                : AUDIENCE_OF(standing->seats) - 1;
    }
    lua_settop(lua, top);
}

bool standing_check_turn(const struct standing *standing, const struct edition *edition, int seat,
                         int type, struct refusal *why) {
    return (standing->to_move & AUDIENCE_OF(seat)) || (edition->any_time >> type & 1) ||
           refuse(why, "not_your_turn", NULL, "It is not your turn");
}

void standing_forfeit(struct standing *standing, audience stayed) {
    standing->scored = false;
    rank_seats(standing, stayed, (int64_t[GAME_MAX_SEATS]){0});
}

/* Progress is only for show, so a figure that is no number counts as none. */
static bool read_figure(lua_State *lua, double min, double max, double *out) {
    *out = fmin(fmax(lua_tonumber(lua, -1), min), max);
    bool is_number = lua_type(lua, -1) == LUA_TNUMBER && !isnan(lua_tonumber(lua, -1));
    lua_pop(lua, 1);
    return is_number;
}

static void push_for_seat(lua_State *lua, const char *key, int seat) {
    if (script_get(lua, -1, key) == LUA_TTABLE)
        lua_rawgeti(lua, -1, seat);
    else
        lua_pushnil(lua);
    lua_remove(lua, -2);
}

void standing_read_progress(lua_State *lua, const struct edition *edition, int seats,
                            struct game_progress *progress) {
    script_push(lua, edition, CALLBACK_PROGRESS);
    lua_insert(lua, -2);
    lua_call(lua, 1, 1);
    if (!lua_toboolean(lua, -1))
        lua_newtable(lua);
    if (!lua_istable(lua, -1))
        sandbox_fail(lua, "progress must return a table such as { done = 0.5 }");
    check_keys(lua, "done, scores, lowest_wins, out");
    double figure;
    script_get(lua, -1, "done");
    progress->done =
        read_figure(lua, 0, 1, &figure) ? (int)(figure * PROGRESS_FULL) : PROGRESS_NONE;
    bool lowest_wins = read_flag(lua, "lowest_wins", records_lowest(edition));
    for (int seat = 0; seat < seats; seat++) {
        struct seat_progress *own = &progress->seat[seat];
        push_for_seat(lua, "scores", seat);
        bool scored = read_figure(lua, -INT32_MAX, INT32_MAX, &figure);
        push_for_seat(lua, "out", seat);
        own->out = own->played_out = lua_toboolean(lua, -1);
        lua_pop(lua, 1);
        own->score = scored ? (int)figure : PROGRESS_NONE;
        own->lead = !scored ? 0 : lowest_wins ? -own->score : own->score;
        own->lead -= own->out ? INT64_C(1) << 32 : 0;
    }
}
