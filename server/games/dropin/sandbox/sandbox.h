/* A Lua state that cannot outrun its bounds, and can be put back as it was.
 *
 * A run that must stop jumps straight out of Lua, so no pcall, handler or __close has a say. That
 * leaves the state broken: it must then be restored, or closed. C code that runs inside may
 * therefore hold no memory but Lua's, and what its caller frees.
 */
#ifndef GAMES_DROPIN_SANDBOX_SANDBOX_H
#define GAMES_DROPIN_SANDBOX_SANDBOX_H

#include "base/budget.h"
#include "base/refusal.h"
#include "base/rng.h"
#include "games/dropin/sandbox/arena.h"
#include "games/dropin/sandbox/backstop.h"

#include <lauxlib.h>
#include <lua.h>
#include <setjmp.h>

enum sandbox_use { SANDBOX_PARSING, SANDBOX_MATCH, SANDBOX_BOT };

enum sandbox_status { SANDBOX_OK, SANDBOX_REFUSED, SANDBOX_FAILED, SANDBOX_SPENT };

/* What the function that is running may do. With neither, it only reads. */
enum { SANDBOX_MAY_ACT = 1, SANDBOX_MAY_REFUSE = 2 };

struct sandbox_timer {
    int ms;       /* What it was last set to; 0 when stopped. */
    bool changed; /* The owner clears it. */
};

struct sandbox {
    lua_State *lua;
    const char *file; /* As faults name it. */
    enum sandbox_use use;
    struct rng *rng;
    bool prints, has_timeout;
    struct sandbox_timer timer;

    /* The function of the rules that is running, or whose answer is being read. */
    struct sandbox_callee {
        const char *name;
        int line;
        unsigned may;
    } callee;

    struct arena arena;
    size_t tidy_at;
    bool has_long_strings;
    struct sandbox_step *step;
};

/* What a sandbox needs only while it works. */
struct sandbox_step {
    int64_t fuel;
    struct refusal why;    /* After a run that was not SANDBOX_OK. */
    struct buffer scratch; /* A stack, for C code inside. Empty at the start of a run. */
    int prints_left;
    size_t max_memory; /* The owner may raise it. */

    const atomic_bool *cancelled;
    struct backstop backstop;
    int64_t next_check;     /* The level of fuel at which to look at the clock. */
    size_t garbage_allowed; /* Above 0 while the collector is stopped. */
    const char *doom;       /* A bound that was passed where the line could not be read. */
    jmp_buf exit;

    struct buffer saved_arena;
    struct sandbox_timer saved_timer;
    bool saved_long_strings;
};

/* The state has no globals yet. Neither may the sandbox move, nor `file` go. */
void sandbox_open(struct sandbox *sandbox, const char *file, enum sandbox_use use);
/* Runs no Lua. It may be called again. */
void sandbox_close(struct sandbox *sandbox);

/* All runs between these two share the fuel and the time. `cancelled` may be NULL. */
void sandbox_begin(struct sandbox *sandbox, struct sandbox_step *step, int64_t fuel, int cpu_ms,
                   const atomic_bool *cancelled);
void sandbox_end(struct sandbox *sandbox);

/* Within a step. The random stream is not part of what is saved. */
void sandbox_save(struct sandbox *sandbox);
void sandbox_restore(struct sandbox *sandbox);

typedef void sandbox_work(struct sandbox *sandbox, void *context);
enum sandbox_status sandbox_run(struct sandbox *sandbox, sandbox_work *work, void *context);
/* The same, and then restores what was last saved. */
enum sandbox_status sandbox_peek(struct sandbox *sandbox, sandbox_work *work, void *context);

/* The rest is for code inside a run. */

static inline struct sandbox *sandbox_of(lua_State *lua) {
    return *(struct sandbox **)lua_getextraspace(lua);
}

/* Collects garbage sooner than Lua would, since every step copies all of the state's memory. For
 * the end of a run that will not be undone. */
void sandbox_tidy(struct sandbox *sandbox);

/* Stops the run if its fuel or time is gone. */
void sandbox_check(struct sandbox *sandbox);

static inline void sandbox_charge(lua_State *lua, int64_t units) {
    struct sandbox *sandbox = sandbox_of(lua);
    sandbox->step->fuel -= units;
    if (sandbox->step->fuel < sandbox->step->next_check)
        sandbox_check(sandbox);
}

/* Whether the value on top of the stack is a whole number in that range. A string is none. */
static inline bool sandbox_read_whole(lua_State *lua, int64_t min, int64_t max, int64_t *out) {
    int is_whole;
    *out = lua_tointegerx(lua, -1, &is_whole);
    return lua_type(lua, -1) == LUA_TNUMBER && is_whole && *out >= min && *out <= max;
}

/* The line of the rules that is running; else that of the callee. */
int sandbox_line(const struct sandbox *sandbox);
/* Stops the run with a fault at that line. */
_Noreturn void sandbox_fail(lua_State *lua, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Stops it, with step->why already filled. */
_Noreturn void sandbox_stop(struct sandbox *sandbox, enum sandbox_status status);
/* Stops it with the error on top of the stack. */
_Noreturn void sandbox_fail_with_error(lua_State *lua);

#endif
