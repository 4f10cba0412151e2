/* All that the sandbox assumes of Lua 5.4 beyond its manual. */
#ifndef GAMES_DROPIN_SANDBOX_INTERNALS_H
#define GAMES_DROPIN_SANDBOX_INTERNALS_H

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>

/* What Lua asks its allocator for. */
enum {
    INTERNAL_STRING_OVERHEAD = 25,
    INTERNAL_VALUE_BYTES = 16,
    INTERNAL_KEY_BYTES = 24 /* A table's keys outside its list come in powers of two. */
};

/* Whether the library that is loaded is laid out so. If not, no state may be made. */
bool internals_are_as_assumed(void);

/* As lua_newstate(), with two differences that Lua has no setting for:
 * - Strings hash alike in every state. Otherwise tables would grow at different moments, and so
 *   would differ in their use of memory, and in `#` of a list with holes.
 * - Lua finds no __call, __gc or __mode in any metatable, whenever they were put there. No hook
 *   runs in a finalizer, or along a chain of __call. */
lua_State *internals_new_state(lua_Alloc allocate, void *context);

#endif
