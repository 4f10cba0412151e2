#include "games/dropin/library/strings.h"

#include "games/dropin/bounds.h"
#include "games/dropin/library/base.h"
#include "games/dropin/library/pattern_cost.h"
#include "games/dropin/library/wrap.h"

#include <lualib.h>

enum {
    /* No clock is read during a search, so one may take only a part of a step. */
    MOST_FUEL_A_SEARCH = DROPIN_STEP_FUEL / 3,
    FUEL_A_CALL = 10,
    FUEL_A_CHARACTER = 8,
    BYTES_COMPARED_A_UNIT = 128,
    BYTES_READ_A_UNIT = 4
};

static void charge_search(lua_State *lua, int64_t units) {
    if (units > MOST_FUEL_A_SEARCH)
        sandbox_fail(lua, "this pattern could take too long on this text; use fewer of * + - ?, "
                          "or narrower classes than '.'");
    sandbox_charge(lua, FUEL_A_CALL + units);
}

/* The text and the pattern are the first two arguments. `start_argument` may be 0. */
static struct pattern_search read_search(lua_State *lua, int start_argument) {
    struct pattern_search search = {0};
    search.text = luaL_checklstring(lua, 1, &search.text_length);
    search.pattern = luaL_checklstring(lua, 2, &search.pattern_length);
    lua_Integer length = (lua_Integer)search.text_length;
    lua_Integer start = start_argument ? luaL_optinteger(lua, start_argument, 1) : 1;
    lua_Integer skipped = start > 0                       ? start - 1
                          : start < 0 && start >= -length ? length + start
                                                          : 0;
    skipped = skipped < length ? skipped : length;
    search.text += skipped;
    search.text_length -= (size_t)skipped;
    return search;
}

static void charge_pattern(lua_State *lua, struct pattern_search search, bool may_anchor) {
    if (search.pattern_length > DROPIN_MAX_PATTERN_BYTES)
        sandbox_fail(lua, "a pattern is longer than %d bytes", DROPIN_MAX_PATTERN_BYTES);
    search.anchored = may_anchor && search.pattern[0] == '^';
    search.pattern += search.anchored;
    search.pattern_length -= search.anchored;
    charge_search(lua, pattern_cost(&search, MOST_FUEL_A_SEARCH));
}

/* Lua compares the whole word wherever it finds the first byte. */
static void charge_plain_search(lua_State *lua, struct pattern_search search) {
    size_t starts = 0;
    for (size_t i = 0; i < search.text_length; i++)
        starts += search.text[i] == search.pattern[0];
    charge_search(lua, (int64_t)(search.text_length / 8 +
                                 starts * (1 + search.pattern_length / BYTES_COMPARED_A_UNIT)));
}

static bool has_magic(const char *pattern, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (pattern[i] && strchr("^$*+?.([%-", pattern[i]))
            return true;
    return false;
}

static int find(lua_State *lua) {
    struct pattern_search search = read_search(lua, 3);
    sandbox_charge(lua, (int64_t)search.pattern_length);
    if (lua_toboolean(lua, 4) || !has_magic(search.pattern, search.pattern_length))
        charge_plain_search(lua, search);
    else
        charge_pattern(lua, search, true);
    return wrap_call_original(lua);
}

static int match(lua_State *lua) {
    charge_pattern(lua, read_search(lua, 3), true);
    return wrap_call_original(lua);
}

/* The search was paid for once, but an iterator can be kept, or asked again after its end. */
static int next_match(lua_State *lua) {
    sandbox_charge(lua, FUEL_A_CALL);
    sandbox_check(sandbox_of(lua));
    lua_settop(lua, 0);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_call(lua, 0, LUA_MULTRET);
    return lua_gettop(lua);
}

static int gmatch(lua_State *lua) {
    charge_pattern(lua, read_search(lua, 3), false);
    wrap_call_original(lua);
    lua_pushcclosure(lua, next_match, 1);
    return 1;
}

/* Its upvalue is the table or the function that gsub() was given. */
static int replace_match(lua_State *lua) {
    sandbox_charge(lua, FUEL_A_CALL * lua_gettop(lua));
    if (lua_istable(lua, lua_upvalueindex(1))) {
        lua_settop(lua, 1);
        lua_gettable(lua, lua_upvalueindex(1));
    } else {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, lua_gettop(lua) - 1, 1);
    }
    if (lua_type(lua, -1) == LUA_TNUMBER)
        base_charge_text(lua, -1);
    return 1;
}

static int gsub(lua_State *lua) {
    struct pattern_search search = read_search(lua, 0);
    charge_pattern(lua, search, true);
    if (lua_istable(lua, 3) || lua_isfunction(lua, 3)) {
        lua_pushvalue(lua, 3);
        lua_pushcclosure(lua, replace_match, 1);
        lua_replace(lua, 3);
    } else {
        /* Plain text is bounded by the result's length, but "%1" may add nothing to that. */
        size_t length, escapes = 0;
        const char *replacement = luaL_checklstring(lua, 3, &length);
        for (size_t i = 0; i < length; i++)
            escapes += replacement[i] == '%';
        size_t each = strstr(search.pattern, "()") ? 16 : 2; /* A position is formatted. */
        charge_search(lua, (int64_t)(length / 8 + escapes * each * (search.text_length + 1)));
    }
    return wrap_call_original(lua);
}

static int rep(lua_State *lua) {
    size_t length, gap_length;
    luaL_checklstring(lua, 1, &length);
    lua_Integer count = luaL_checkinteger(lua, 2);
    luaL_optlstring(lua, 3, "", &gap_length);
    sandbox_charge(lua, FUEL_A_CALL);
    if (count <= 0 || length + gap_length == 0) {
        lua_pushliteral(lua, "");
        return 1;
    }
    if (count > DROPIN_MAX_STRING_BYTES + 1 ||
        (size_t)count * (length + gap_length) - gap_length > DROPIN_MAX_STRING_BYTES)
        sandbox_fail(lua, "a string is longer than %d bytes", DROPIN_MAX_STRING_BYTES);
    sandbox_charge(lua, count);
    return wrap_call_original(lua);
}

static int format(lua_State *lua) {
    size_t length;
    const char *text = luaL_checklstring(lua, 1, &length);
    sandbox_charge(lua, (int64_t)(length / BYTES_READ_A_UNIT));
    int argument = 1;
    for (const char *end = text + length; (text = memchr(text, '%', (size_t)(end - text)));) {
        size_t flags = strspn(++text, "-+ #0123456789.");
        char conversion = text[flags];
        text += flags + (text + flags < end);
        if (conversion == 'p')
            sandbox_fail(lua, "%%p would show an address, which differs from run to run");
        if (conversion == '%' || ++argument > lua_gettop(lua))
            continue;
        if (conversion == 's') {
            base_push_text(lua, argument, NULL);
            lua_replace(lua, argument);
        } else {
            base_charge_text(lua, argument);
            if (conversion == 'q')
                sandbox_charge(lua, 8 * (int64_t)lua_rawlen(lua, argument));
            else if (conversion != 'd')
                sandbox_charge(lua, 10 * FUEL_A_CALL);
        }
    }
    return wrap_call_original(lua);
}

static int from_codes(lua_State *lua) {
    for (int i = 1; i <= lua_gettop(lua); i++) {
        luaL_checktype(lua, i, LUA_TNUMBER);
        sandbox_charge(lua, FUEL_A_CHARACTER);
    }
    return wrap_call_original(lua);
}

static int to_codes(lua_State *lua) {
    int count = wrap_call_original(lua);
    sandbox_charge(lua, count);
    return count;
}

static int read_whole(lua_State *lua) {
    sandbox_charge(lua, (int64_t)(lua_rawlen(lua, 1) / BYTES_READ_A_UNIT));
    return wrap_call_original(lua);
}

void strings_open(lua_State *lua) {
    static const char *const kept[] = {"byte",    "char", "find",  "format", "gmatch",
                                       "gsub",    "len",  "lower", "match",  "rep",
                                       "reverse", "sub",  "upper", NULL};
    static const luaL_Reg wrapped[] = {{"byte", to_codes}, {"char", from_codes}, {"find", find},
                                       {"format", format}, {"gmatch", gmatch},   {"gsub", gsub},
                                       {"match", match},   {"rep", rep},         {0}};
    luaopen_string(lua);
    wrap_keep_only(lua, kept);
    wrap_functions(lua, wrapped);
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    /* A script that could reach this table could give every string a __tostring or a __close. */
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 2);
}

void strings_open_utf8(lua_State *lua) {
    static const char *const kept[] = {"char", "charpattern", "codepoint", "codes",
                                       "len",  "offset",      NULL};
    static const luaL_Reg wrapped[] = {
        {"char", from_codes}, {"codepoint", to_codes}, {"len", read_whole}, {0}};
    luaopen_utf8(lua);
    wrap_keep_only(lua, kept);
    wrap_functions(lua, wrapped);
}
