#include "games/dropin/sandbox/sandbox.h"

#include "games/dropin/bounds.h"
#include "games/dropin/sandbox/internals.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    /* Instructions between two looks at the clock. One that compares long strings is slow. */
    HOOK_INTERVAL = 50,
    SHORT_HOOK_INTERVAL = 10,
    FUEL_BETWEEN_CHECKS = 200, /* Likewise, of what C code charges. */
    LONG_STRING_BYTES = 1024,
    /* Keys enough that moving them to a larger table could take a while. */
    MANY_KEYS = 256,
    FUEL_A_BLOCK = 3,
    BYTES_ALLOCATED_A_UNIT = 16,
    BYTES_COPIED_A_UNIT = 128,
    /* What a run that will be undone may allocate before collecting is worth the time. */
    PEEK_GARBAGE_BYTES = 32 << 10,
    COLLECT_AT_PERCENT = 150,
    TIDY_AT_PERCENT = 112,
    BYTES_TIDIED_A_UNIT = 16,
    /* Lua keeps a few spare slots on its stack. */
    LARGEST_MATCH_BLOCK = (DROPIN_MAX_LIST + 16) * INTERNAL_VALUE_BYTES,
    LARGEST_OTHER_BLOCK = ARENA_MAX_BLOCK / 4
};

int sandbox_line(const struct sandbox *sandbox) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(sandbox->lua, level, &frame); level++)
        if (lua_getinfo(sandbox->lua, "l", &frame) && frame.currentline > 0)
            return frame.currentline;
    return sandbox->callee.line;
}

void sandbox_stop(struct sandbox *sandbox, enum sandbox_status status) {
    longjmp(sandbox->step->exit, (int)status);
}

static _Noreturn void stop_at(struct sandbox *sandbox, enum sandbox_status status, int line,
                              const char *message) {
    refusal_set(&sandbox->step->why, "game_failed", NULL, "%s:%d: %s", sandbox->file, line,
                message);
    sandbox_stop(sandbox, status);
}

void sandbox_fail(lua_State *lua, const char *format, ...) {
    struct sandbox *sandbox = sandbox_of(lua);
    char message[sizeof sandbox->step->why.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    stop_at(sandbox, SANDBOX_FAILED, sandbox_line(sandbox), message);
}

void sandbox_fail_with_error(lua_State *lua) {
    struct sandbox *sandbox = sandbox_of(lua);
    if (!lua_isstring(lua, -1))
        sandbox_fail(lua, "error() was given a %s value, and no message", luaL_typename(lua, -1));
    const char *message = lua_tostring(lua, -1);
    size_t length = strlen(sandbox->file);
    if (strncmp(message, sandbox->file, length) != 0 || message[length] != ':')
        sandbox_fail(lua, "%s", message);
    refusal_set(&sandbox->step->why, "game_failed", NULL, "%s", message);
    sandbox_stop(sandbox, SANDBOX_FAILED);
}

static _Noreturn void run_out(struct sandbox *sandbox, const char *of) {
    char message[sizeof sandbox->step->why.message];
    snprintf(message, sizeof message, "%s ran too long, and used up its %s: is a loop endless?",
             sandbox->callee.name, of);
    stop_at(sandbox, SANDBOX_SPENT, sandbox_line(sandbox), message);
}

void sandbox_check(struct sandbox *sandbox) {
    struct sandbox_step *step = sandbox->step;
    if (step->doom)
        sandbox_fail(sandbox->lua, "%s", step->doom);
    if (step->fuel < 0 ||
        (step->cancelled && atomic_load_explicit(step->cancelled, memory_order_relaxed)))
        run_out(sandbox, "fuel");
    if (backstop_is_passed(&step->backstop))
        run_out(sandbox, "time");
    step->next_check = step->fuel > FUEL_BETWEEN_CHECKS ? step->fuel - FUEL_BETWEEN_CHECKS : 0;
}

static void on_count(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    struct sandbox *sandbox = sandbox_of(lua);
    struct sandbox_step *step = sandbox->step;
    step->fuel -= lua_gethookcount(lua);
    sandbox_check(sandbox);
    if (step->garbage_allowed == 1) {
        step->garbage_allowed = 0;
        lua_gc(lua, LUA_GCRESTART);
    }
}

static void set_hook(struct sandbox *sandbox) {
    lua_sethook(sandbox->lua, on_count, LUA_MASKCOUNT,
                sandbox->has_long_strings ? SHORT_HOOK_INTERVAL : HOOK_INTERVAL);
}

static bool is_block_of_keys(size_t size) {
    size_t keys = size / INTERNAL_KEY_BYTES;
    return size % INTERNAL_KEY_BYTES == 0 && (keys & (keys - 1)) == 0;
}

/* `kind` is the type of a new object, as Lua tells its allocator. */
static void admit_large_block(struct sandbox *sandbox, size_t kind, size_t size) {
    if (kind == LUA_TSTRING) {
        if (size > DROPIN_MAX_STRING_BYTES + INTERNAL_STRING_OVERHEAD)
            sandbox_fail(sandbox->lua, "a string is longer than %d bytes", DROPIN_MAX_STRING_BYTES);
        if (!sandbox->has_long_strings) {
            sandbox->has_long_strings = true;
            set_hook(sandbox);
        }
    } else if (sandbox->use != SANDBOX_PARSING && is_block_of_keys(size)) {
        size_t keys = size / INTERNAL_KEY_BYTES;
        size_t most = sandbox->use == SANDBOX_BOT ? DROPIN_MAX_BOT_KEYS : DROPIN_MAX_KEYS;
        if (keys > most)
            sandbox_fail(sandbox->lua,
                         "a table has more than %zu keys; use a list, or several tables", most);
        if (keys >= MANY_KEYS)
            sandbox_check(sandbox);
    }
}

/* While Lua resizes a block, which may be its stack, the line cannot be read. Then the block is
 * given if it can be, and the run stops at its next instruction. */
static void pass_bound(struct sandbox *sandbox, bool resizing, size_t size, const char *message) {
    if (!resizing)
        sandbox_fail(sandbox->lua, "%s", message);
    if (sandbox->step->doom || size > 2 * (size_t)LARGEST_OTHER_BLOCK)
        stop_at(sandbox, SANDBOX_FAILED, sandbox->callee.line, message);
    sandbox->step->doom = message;
    sandbox->step->next_check = INT64_MAX;
    lua_sethook(sandbox->lua, on_count, LUA_MASKCOUNT, 1);
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    struct sandbox *sandbox = context;
    struct sandbox_step *step = sandbox->step;
    if (!step || size <= (block ? old_size : 0))
        return arena_resize(&sandbox->arena, block, old_size, size);
    bool in_match = sandbox->use == SANDBOX_MATCH;
    if (size > LONG_STRING_BYTES) {
        if (!block)
            admit_large_block(sandbox, old_size, size);
        if (size > (in_match ? LARGEST_MATCH_BLOCK : LARGEST_OTHER_BLOCK))
            pass_bound(sandbox, block, size,
                       "a list or a string is too long, or calls are nested too deeply");
    }
    step->fuel -= FUEL_A_BLOCK + (int64_t)(size / BYTES_ALLOCATED_A_UNIT);
    if (step->garbage_allowed)
        step->garbage_allowed = step->garbage_allowed > size ? step->garbage_allowed - size : 1;
    void *given = arena_resize(&sandbox->arena, block, old_size, size);
    if (sandbox->arena.bytes > step->max_memory && !(block && step->doom))
        pass_bound(sandbox, block, 0,
                   "the rules use more memory than they may: does a table grow, or a function "
                   "call itself, without end?");
    return given;
}

void sandbox_open(struct sandbox *sandbox, const char *file, enum sandbox_use use) {
    *sandbox = (struct sandbox){.file = file, .use = use, .callee = {"the script", 1, 0}};
    sandbox->lua = internals_new_state(allocate, sandbox);
    *(struct sandbox **)lua_getextraspace(sandbox->lua) = sandbox;
    lua_gc(sandbox->lua, LUA_GCINC, COLLECT_AT_PERCENT, 0, 0);
}

void sandbox_close(struct sandbox *sandbox) {
    arena_free(&sandbox->arena);
    sandbox->lua = NULL;
}

void sandbox_begin(struct sandbox *sandbox, struct sandbox_step *step, int64_t fuel, int cpu_ms,
                   const atomic_bool *cancelled) {
    bool in_match = sandbox->use == SANDBOX_MATCH;
    *step =
        (struct sandbox_step){.max_memory = in_match ? DROPIN_MAX_MEMORY : DROPIN_MAX_BOT_MEMORY,
                              .fuel = fuel,
                              .next_check = fuel,
                              .prints_left = DROPIN_MAX_PRINTS,
                              .cancelled = cancelled,
                              .backstop = backstop_start(cpu_ms)};
    sandbox->step = step;
}

void sandbox_end(struct sandbox *sandbox) {
    buffer_free(&sandbox->step->scratch);
    buffer_free(&sandbox->step->saved_arena);
    sandbox->step = NULL;
}

void sandbox_save(struct sandbox *sandbox) {
    struct sandbox_step *step = sandbox->step;
    arena_save(&sandbox->arena, &step->saved_arena);
    step->saved_timer = sandbox->timer;
    step->saved_long_strings = sandbox->has_long_strings;
    step->fuel -= (int64_t)(step->saved_arena.length / BYTES_COPIED_A_UNIT);
}

void sandbox_restore(struct sandbox *sandbox) {
    struct sandbox_step *step = sandbox->step;
    arena_restore(&sandbox->arena, &step->saved_arena);
    sandbox->timer = step->saved_timer;
    sandbox->has_long_strings = step->saved_long_strings;
    step->fuel -= (int64_t)(step->saved_arena.length / BYTES_COPIED_A_UNIT);
}

static size_t bytes_in_use(lua_State *lua) {
    return (size_t)lua_gc(lua, LUA_GCCOUNT) * 1024 + (size_t)lua_gc(lua, LUA_GCCOUNTB);
}

void sandbox_tidy(struct sandbox *sandbox) {
    if (bytes_in_use(sandbox->lua) < sandbox->tidy_at)
        return;
    lua_gc(sandbox->lua, LUA_GCCOLLECT);
    size_t live = bytes_in_use(sandbox->lua);
    sandbox->tidy_at = live * TIDY_AT_PERCENT / 100;
    sandbox->step->fuel -= (int64_t)(live / BYTES_TIDIED_A_UNIT);
}

struct run {
    sandbox_work *work;
    void *context;
};

static int enter(lua_State *lua) {
    const struct run *run = lua_touserdata(lua, 1);
    struct sandbox *sandbox = sandbox_of(lua);
    lua_pop(lua, 1);
    /* For the instructions that come after the last hook. */
    sandbox_charge(lua, HOOK_INTERVAL);
    run->work(sandbox, run->context);
    if (sandbox->step->doom)
        sandbox_check(sandbox);
    return 0;
}

static int on_error(lua_State *lua) {
    sandbox_fail_with_error(lua);
}

enum sandbox_status sandbox_run(struct sandbox *sandbox, sandbox_work *work, void *context) {
    lua_State *lua = sandbox->lua;
    struct run run = {work, context};
    sandbox->step->scratch.length = 0;
    sandbox->step->doom = NULL;
    switch (setjmp(sandbox->step->exit)) {
    case 0:
        break;
    case SANDBOX_REFUSED:
        return SANDBOX_REFUSED;
    case SANDBOX_SPENT:
        return SANDBOX_SPENT;
    default:
        return SANDBOX_FAILED;
    }
    set_hook(sandbox);
    lua_pushcfunction(lua, on_error);
    lua_pushcfunction(lua, enter);
    lua_pushlightuserdata(lua, &run);
    if (lua_pcall(lua, 1, 0, 1) != LUA_OK)
        sandbox_fail_with_error(lua);
    lua_settop(lua, 0);
    return SANDBOX_OK;
}

enum sandbox_status sandbox_peek(struct sandbox *sandbox, sandbox_work *work, void *context) {
    lua_gc(sandbox->lua, LUA_GCSTOP);
    sandbox->step->garbage_allowed = PEEK_GARBAGE_BYTES;
    enum sandbox_status status = sandbox_run(sandbox, work, context);
    sandbox->step->garbage_allowed = 0;
    sandbox_restore(sandbox);
    return status;
}
