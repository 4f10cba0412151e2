#include "games/dropin/sandbox/internals.h"

#include "base/alloc.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(LUA_VERSION_NUM == 504, "this file describes Lua 5.4");

struct tagged_value {
    lua_Integer value;
    unsigned char tag;
};

/* How Lua's global_State begins. It lies within a state's first block. */
struct global_start {
    lua_Alloc allocate;
    void *context;
    ptrdiff_t total_bytes, debt;
    size_t estimate, last_atomic;
    void *strings;
    int string_count, string_room;
    struct tagged_value registry, unfinished;
    unsigned seed;
};

struct birth {
    lua_Alloc allocate;
    void *context;
    char *first_block;
    size_t first_size;
    bool has_fixed_seed;
};

static bool fix_seed(const struct birth *birth) {
    struct global_start *global = NULL;
    for (size_t at = 0; !global && at + sizeof *global <= birth->first_size; at += sizeof(void *)) {
        struct global_start *candidate = (void *)(birth->first_block + at);
        if (candidate->context == birth)
            global = candidate;
    }
    if (!global || global->total_bytes != (ptrdiff_t)birth->first_size || global->strings ||
        global->registry.tag != LUA_TNIL || global->unfinished.tag != LUA_TNUMBER)
        return false;
    global->seed = 0;
    return true;
}

/* Lua picks its seed after its first allocation, and hashes nothing before its second. */
static void *allocate_at_birth(void *context, void *block, size_t old_size, size_t size) {
    struct birth *birth = context;
    if (birth->first_size) {
        birth->has_fixed_seed = fix_seed(birth);
        birth->first_size = 0;
    }
    void *given = birth->allocate(birth->context, block, old_size, size);
    if (!birth->first_block) {
        birth->first_block = memset(given, 0, size);
        birth->first_size = size;
    }
    return given;
}

/* Lua knows a metamethod by its own copy of the name. Once that copy is misspelt, a script's is
 * another string. Nor can a script reach it by the misspelling, whose hash differs in its lowest
 * bit from the one that the copy is filed under. */
static void hide_metamethod(lua_State *lua, const char *name) {
    char *own_copy = (char *)lua_pushlstring(lua, name, strlen(name));
    own_copy[0] ^= 1;
    lua_pop(lua, 1);
}

lua_State *internals_new_state(lua_Alloc allocate, void *context) {
    static const char *const hidden[] = {"__call", "__gc", "__mode"};
    struct birth birth = {.allocate = allocate, .context = context};
    lua_State *lua = lua_newstate(allocate_at_birth, &birth);
    assert(birth.has_fixed_seed);
    lua_setallocf(lua, allocate, context);
    for (size_t i = 0; i < COUNT_OF(hidden); i++)
        hide_metamethod(lua, hidden[i]);
    return lua;
}

/* Its context is the size of the largest block so far. */
static void *allocate_and_measure(void *context, void *block, size_t old_size, size_t size) {
    (void)old_size;
    size_t *largest = context;
    *largest = size > *largest ? size : *largest;
    if (size)
        return alloc_resized(block, size, 1);
    free(block);
    return NULL;
}

/* Each block is larger than any before it. */
static bool has_known_sizes(lua_State *lua, const size_t *largest) {
    enum { COUNT = 4096 };
    static const char text[COUNT] = "";
    lua_pushlstring(lua, text, COUNT);
    if (*largest != COUNT + INTERNAL_STRING_OVERHEAD)
        return false;
    lua_createtable(lua, COUNT, 0);
    if (*largest != (size_t)COUNT * INTERNAL_VALUE_BYTES)
        return false;
    lua_createtable(lua, 0, COUNT);
    return *largest == (size_t)COUNT * INTERNAL_KEY_BYTES;
}

bool internals_are_as_assumed(void) {
    size_t largest = 0;
    struct birth birth = {.allocate = allocate_and_measure, .context = &largest};
    lua_State *lua = lua_newstate(allocate_at_birth, &birth);
    bool are_known = birth.has_fixed_seed && has_known_sizes(lua, &largest);
    lua_close(lua);
    return are_known;
}
