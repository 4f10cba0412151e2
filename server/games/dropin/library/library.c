#include "games/dropin/library/library.h"

#include "games/dropin/library/base.h"
#include "games/dropin/library/lists.h"
#include "games/dropin/library/numbers.h"
#include "games/dropin/library/play.h"
#include "games/dropin/library/strings.h"

void library_open(lua_State *lua) {
    static const struct {
        const char *name;
        void (*push)(lua_State *lua);
    } libraries[] = {{"math", numbers_open},
                     {"string", strings_open},
                     {"table", lists_open},
                     {"utf8", strings_open_utf8},
                     {0}};
    base_open(lua);
    for (size_t i = 0; libraries[i].name; i++) {
        libraries[i].push(lua);
        lua_setfield(lua, -2, libraries[i].name);
    }
    play_globals_add(lua);
    lua_pushcfunction(lua, numbers_shuffle);
    lua_setfield(lua, -2, "shuffle");
    lua_pop(lua, 1);
}
