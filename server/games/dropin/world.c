#include "games/dropin/world.h"

#include "base/json_read.h"
#include "games/dropin/move_tables.h"
#include "games/dropin/slips.h"
#include "games/dropin/standing.h"
#include "games/dropin/values.h"

#include <assert.h>
#include <stdlib.h>

enum { CALL_CPU_MS = 500 };

struct world {
    const struct edition *edition;
    struct sandbox sandbox;
    struct sandbox_step step;
    struct budget *budget;
    int seat;
    bool is_imagined;
    struct standing standing;
};

/* The arguments and answers of any one call. */
struct call {
    struct world *world;
    const json_t *view;
    int seat, index, count;
    enum bot_level level;
    const struct move *given;
    struct move *move;
};

static void rewind_to_view(struct world *world) {
    world->step.fuel = 0;
    sandbox_restore(&world->sandbox);
    budget_spend(world->budget, -world->step.fuel);
    world->is_imagined = world->standing.over = false;
}

static enum world_status run(sandbox_work *work, struct call *call) {
    static const enum world_status statuses[] = {[SANDBOX_OK] = WORLD_OK,
                                                 [SANDBOX_REFUSED] = WORLD_REFUSED,
                                                 [SANDBOX_FAILED] = WORLD_FAILED,
                                                 [SANDBOX_SPENT] = WORLD_SPENT};
    struct world *world = call->world;
    int64_t fuel = world->step.fuel = world->budget->units_left;
    world->step.next_check = fuel;
    world->step.backstop = backstop_start(CALL_CPU_MS);
    enum sandbox_status status = sandbox_run(&world->sandbox, work, call);
    budget_spend(world->budget, fuel - world->step.fuel);
    if (status == SANDBOX_FAILED)
        slips_explain(&world->step.why, world->edition->game.source);
    if (status != SANDBOX_OK && world->step.saved_arena.length)
        rewind_to_view(world);
    return statuses[status];
}

static void load(struct sandbox *sandbox, void *context) {
    const struct call *call = context;
    if (!sandbox->step->saved_arena.length)
        script_load(sandbox->lua, call->world->edition);
    value_push(sandbox->lua, call->view);
    lua_rawseti(sandbox->lua, LUA_REGISTRYINDEX, SLOT_GIVEN_VIEW);
}

enum world_status world_look(struct world *world, const json_t *view, int seat) {
    if (world->step.saved_arena.length)
        rewind_to_view(world);
    world->seat = seat;
    world->step.prints_left = DROPIN_MAX_PRINTS;
    world->standing.seats = (int)json_int_at(view, "seats");
    enum world_status status =
        run(load, &(struct call){world, .view = json_object_get(view, "view")});
    if (status == WORLD_OK)
        sandbox_save(&world->sandbox);
    return status;
}

struct world *world_open(const struct game *game, const json_t *view, int seat, struct rng *rng,
                         struct budget *budget, enum world_status *status) {
    struct world *world = alloc_zeroed(1, sizeof *world);
    world->edition = edition_of(game);
    world->budget = budget;
    script_open(&world->sandbox, world->edition, SANDBOX_BOT, rng);
    sandbox_begin(&world->sandbox, &world->step, 0, 0, budget->cancelled);
    *status = world_look(world, view, seat);
    return world;
}

void world_close(struct world *world) {
    sandbox_end(&world->sandbox);
    sandbox_close(&world->sandbox);
    free(world);
}

const struct refusal *world_why(const struct world *world) {
    return &world->step.why;
}

int world_seats(const struct world *world) {
    return world->standing.seats;
}

static void imagine(struct sandbox *sandbox, void *context) {
    struct world *world = ((struct call *)context)->world;
    bool declared = world->edition->callback_lines[CALLBACK_IMAGINE];
    if (declared)
        script_push(sandbox->lua, world->edition, CALLBACK_IMAGINE);
    else
        script_blame(sandbox->lua, world->edition, CALLBACK_VIEW);
    lua_rawgeti(sandbox->lua, LUA_REGISTRYINDEX, SLOT_GIVEN_VIEW);
    if (declared) {
        lua_pushinteger(sandbox->lua, world->seat);
        lua_call(sandbox->lua, 2, 1);
    }
    script_keep_state(sandbox->lua);
    standing_read(sandbox->lua, world->edition, &world->standing);
    world->is_imagined = true;
}

enum world_status world_imagine(struct world *world) {
    rewind_to_view(world);
    return run(imagine, &(struct call){.world = world});
}

static void list_moves(struct sandbox *sandbox, void *context) {
    struct call *call = context;
    lua_State *lua = sandbox->lua;
    if (call->world->is_imagined)
        script_push_view(lua, call->world->edition, call->seat);
    else
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_GIVEN_VIEW);
    script_push(lua, call->world->edition, CALLBACK_LEGAL);
    lua_insert(lua, -2);
    lua_pushinteger(lua, call->seat);
    lua_call(lua, 2, 1);
    if (!lua_toboolean(lua, -1))
        lua_newtable(lua);
    if (!lua_istable(lua, -1) || script_get(lua, -1, "type") != LUA_TNIL)
        sandbox_fail(lua, "legal must return a list of moves, such as { { type = \"%s\" } }",
                     call->world->edition->moves[0].name);
    lua_pop(lua, 1);
    lua_Unsigned count = lua_rawlen(lua, -1);
    if (count > DROPIN_MAX_LIST)
        sandbox_fail(lua, "legal gave more than %d moves", DROPIN_MAX_LIST);
    call->count = (int)count;
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_LISTED_MOVES);
}

enum world_status world_list_moves(struct world *world, int seat, int *count) {
    struct call call = {world, .seat = seat};
    enum world_status status = run(list_moves, &call);
    *count = call.count;
    return status;
}

static void push_listed(lua_State *lua, const struct call *call) {
    script_blame(lua, call->world->edition, CALLBACK_LEGAL);
    int type = lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_LISTED_MOVES);
    assert(type == LUA_TTABLE);
    lua_rawgeti(lua, -1, call->index + 1);
}

static void read_listed(struct sandbox *sandbox, void *context) {
    const struct call *call = context;
    push_listed(sandbox->lua, call);
    move_table_read(sandbox->lua, call->world->edition->moves, call->move);
}

enum world_status world_read_move(struct world *world, int index, struct move *move) {
    return run(read_listed, &(struct call){world, .index = index, .move = move});
}

static void ask_bot(struct sandbox *sandbox, void *context) {
    struct call *call = context;
    lua_State *lua = sandbox->lua;
    script_push(lua, call->world->edition, CALLBACK_BOT);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_GIVEN_VIEW);
    lua_pushinteger(lua, call->world->seat);
    lua_pushstring(lua, bot_level_names[call->level]);
    lua_call(lua, 3, 1);
    if (lua_toboolean(lua, -1)) {
        move_table_read(lua, call->world->edition->moves, call->move);
        call->count = 1;
    }
}

enum world_status world_ask_bot(struct world *world, enum bot_level level, struct move *move,
                                bool *moved) {
    struct call call = {world, .level = level, .move = move};
    rewind_to_view(world);
    enum world_status status = run(ask_bot, &call);
    *moved = status == WORLD_OK && call.count;
    return status;
}

static void play(struct sandbox *sandbox, void *context) {
    const struct call *call = context;
    const struct edition *edition = call->world->edition;
    if (call->given)
        move_table_push(sandbox->lua, edition->moves, call->given);
    else
        push_listed(sandbox->lua, call);
    int type = move_table_read_type(sandbox->lua, edition->moves);
    if (!standing_check_turn(&call->world->standing, edition, call->seat, type,
                             &sandbox->step->why))
        sandbox_stop(sandbox, SANDBOX_REFUSED);
    script_play(sandbox->lua, edition, type, call->seat);
    standing_read(sandbox->lua, edition, &call->world->standing);
}

enum world_status world_play(struct world *world, int seat, int index) {
    return run(play, &(struct call){world, .seat = seat, .index = index});
}

enum world_status world_play_move(struct world *world, int seat, const struct move *move) {
    return run(play, &(struct call){world, .seat = seat, .given = move});
}

bool world_has_timer(const struct world *world) {
    return world->sandbox.timer.ms > 0;
}

static void time_out(struct sandbox *sandbox, void *context) {
    struct world *world = ((struct call *)context)->world;
    script_time_out(sandbox->lua, world->edition);
    standing_read(sandbox->lua, world->edition, &world->standing);
}

enum world_status world_time_out(struct world *world) {
    return run(time_out, &(struct call){.world = world});
}

audience world_to_move(const struct world *world) {
    return world->standing.to_move;
}

const struct game_result *world_result(const struct world *world) {
    return world->standing.over ? &world->standing.result : NULL;
}
