#include "games/dropin/values.h"

#include "base/json_read.h"
#include "games/dropin/library/base.h"
#include "games/dropin/library/play.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { FUEL_A_VALUE = 8, FUEL_AN_ESCAPE = 15, BYTES_A_UNIT = 4 };

void value_fail(const struct value_writer *writer, const char *problem) {
    struct buffer *path = writer->out;
    path->length = 0;
    buffer_append_text(path, "view");
    for (int i = 0; i < writer->depth; i++) {
        if (writer->path[i].kind == KEY_STRING)
            buffer_printf(path, ".%.24s", writer->path[i].text);
        else
            buffer_printf(path, "[%lld]", writer->path[i].integer);
    }
    sandbox_fail(writer->lua, "%.100s %s", buffer_text(path), problem);
}

size_t value_check_text(const struct value_writer *writer, const char *text, size_t length) {
    size_t escapes = 0;
    for (const uint8_t *at = (const uint8_t *)text, *end = at + length; at < end;) {
        int32_t character = *at;
        ssize_t bytes = character < 0x80 ? 1 : utf8proc_iterate(at, end - at, &character);
        if (bytes < 0 || character == 0)
            value_fail(writer, "is not UTF-8 text; was a character cut in half by string.sub?");
        escapes += character < ' ' || character == '"' || character == '\\';
        at += bytes;
    }
    sandbox_charge(writer->lua, (int64_t)(length / BYTES_A_UNIT + escapes * FUEL_AN_ESCAPE));
    return escapes;
}

/* `prefix` goes within the quotes, and needs no escape. */
static void write_text(struct value_writer *writer, const char *prefix, const char *text,
                       size_t length) {
    struct buffer *out = writer->out;
    buffer_append_char(out, '"');
    buffer_append_text(out, prefix);
    if (value_check_text(writer, text, length) == 0) {
        buffer_append(out, text, length);
    } else {
        for (size_t i = 0; i < length; i++) {
            unsigned char byte = (unsigned char)text[i];
            if (byte < ' ' || byte == '"' || byte == '\\')
                buffer_printf(out, byte < ' ' ? "\\u%04x" : "\\%c", byte);
            else
                buffer_append_char(out, text[i]);
        }
    }
    buffer_append_char(out, '"');
}

static void write_number(struct value_writer *writer) {
    int is_whole;
    lua_Integer whole = lua_tointegerx(writer->lua, -1, &is_whole);
    bool is_float = !lua_isinteger(writer->lua, -1);
    if (is_whole && whole >= -JSON_MAX_SAFE_INT && whole <= JSON_MAX_SAFE_INT) {
        buffer_append_int(writer->out, whole);
        if (is_float && writer->exact)
            buffer_append_text(writer->out, ".0");
        return;
    }
    if (!is_float)
        value_fail(writer, "is beyond 2^53, where JavaScript would round it; send it as a string");
    lua_Number number = lua_tonumber(writer->lua, -1);
    if (!isfinite(number))
        value_fail(writer, "is infinite or not a number; was something divided by 0?");
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        base_charge_text(writer->lua, -1);
        snprintf(text, sizeof text, is_whole ? "%.*e" : "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    buffer_append_text(writer->out, text);
}

/* Writes the value on top of the stack, and pops it. */
static void write_entry(struct value_writer *writer, struct key key) {
    writer->path[writer->depth++] = key;
    value_write(writer);
    writer->depth--;
    lua_pop(writer->lua, 1);
}

/* Whether its keys are exactly the whole numbers from `*first` to `*last`. */
static bool is_array(const struct value_writer *writer, lua_Integer *first, lua_Integer *last) {
    lua_State *lua = writer->lua;
    lua_Integer count = 0;
    *first = 1;
    *last = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1), count++) {
        lua_Integer key = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : -1;
        if (key < (writer->exact ? 1 : 0)) {
            lua_pop(lua, 2);
            return false;
        }
        *first = key < *first ? key : *first;
        *last = key > *last ? key : *last;
    }
    return *last - *first == count - 1;
}

static void write_key(struct value_writer *writer, struct key key) {
    if (key.kind == KEY_STRING) {
        write_text(writer, writer->exact && key.text[0] == '#' ? "#" : "", key.text, key.length);
    } else if (key.kind == KEY_INTEGER) {
        const char *digits = lua_pushfstring(writer->lua, "%I", key.integer);
        write_text(writer, writer->exact ? "#" : "", digits, strlen(digits));
        if (lua_rawget(writer->lua, -2) != LUA_TNIL)
            value_fail(writer, "has a number and a string as keys that read alike");
        lua_pop(writer->lua, 1);
        sandbox_charge(writer->lua, 2 * FUEL_A_VALUE);
    } else {
        value_fail(writer, "has a key that is neither a string nor a whole number");
    }
    buffer_append_char(writer->out, ':');
}

static void write_object(struct value_writer *writer) {
    lua_State *lua = writer->lua;
    struct key_list keys = keys_sort(lua, -1);
    buffer_append_char(writer->out, '{');
    for (size_t i = 0; i < keys.count; i++) {
        struct key key = keys_at(lua, keys, i);
        if (i > 0)
            buffer_append_char(writer->out, ',');
        write_key(writer, key);
        key_push(lua, &key);
        lua_rawget(lua, -2);
        write_entry(writer, key);
    }
    buffer_append_char(writer->out, '}');
    keys_release(lua, keys);
}

static void write_table(struct value_writer *writer) {
    if (writer->depth >= DROPIN_MAX_VIEW_DEPTH)
        value_fail(writer, "is nested too deeply; does a table hold itself?");
    luaL_checkstack(writer->lua, 4, NULL);
    lua_Integer first, last;
    if (!is_array(writer, &first, &last)) {
        write_object(writer);
        return;
    }
    buffer_append_char(writer->out, '[');
    for (lua_Integer index = first; index <= last; index++) {
        if (index > first)
            buffer_append_char(writer->out, ',');
        lua_rawgeti(writer->lua, -1, index);
        write_entry(writer, (struct key){KEY_INTEGER, .integer = index});
    }
    buffer_append_char(writer->out, ']');
}

static void write_time_left(struct value_writer *writer) {
    if (!writer->exact)
        value_fail(writer, "is time_left(), which is only for a field of the view itself whose "
                           "name ends in _ms");
    if (writer->time_left_ms < 0)
        buffer_append_text(writer->out, "null");
    else
        buffer_append_int(writer->out, writer->time_left_ms);
}

void value_write(struct value_writer *writer) {
    lua_State *lua = writer->lua;
    sandbox_charge(lua, FUEL_A_VALUE);
    int type = lua_type(lua, -1);
    if (type == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(lua, -1, &length);
        write_text(writer, "", text, length);
    } else if (type == LUA_TNUMBER) {
        write_number(writer);
    } else if (type == LUA_TTABLE) {
        write_table(writer);
    } else if (type == LUA_TBOOLEAN) {
        buffer_append_text(writer->out, lua_toboolean(lua, -1) ? "true" : "false");
    } else if (is_time_left(lua, -1)) {
        write_time_left(writer);
    } else {
        value_fail(writer, "is a function, which cannot be sent");
    }
    if (writer->out->length > writer->limit) {
        char problem[64];
        snprintf(problem, sizeof problem, "brings the view past %d bytes", DROPIN_MAX_VIEW_BYTES);
        value_fail(writer, problem);
    }
}

static void push_object(lua_State *lua, const json_t *object) {
    const char *key;
    json_t *value;
    lua_newtable(lua);
    json_object_foreach((json_t *)object, key, value) {
        if (key[0] == '#' && key[1] != '#')
            lua_pushinteger(lua, strtoll(key + 1, NULL, 10));
        else
            lua_pushstring(lua, key + (key[0] == '#'));
        value_push(lua, value);
        lua_rawset(lua, -3);
    }
}

void value_push(lua_State *lua, const json_t *value) {
    luaL_checkstack(lua, 3, NULL);
    sandbox_charge(lua, FUEL_A_VALUE);
    if (json_is_object(value)) {
        push_object(lua, value);
    } else if (json_is_array(value)) {
        lua_createtable(lua, (int)json_array_size(value), 0);
        for (size_t i = 0; i < json_array_size(value); i++) {
            value_push(lua, json_array_get(value, i));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (json_is_string(value)) {
        lua_pushlstring(lua, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        lua_pushinteger(lua, json_integer_value(value));
    } else if (json_is_real(value)) {
        lua_pushnumber(lua, json_real_value(value));
    } else if (json_is_boolean(value)) {
        lua_pushboolean(lua, json_is_true(value));
    } else {
        lua_pushnil(lua);
    }
}
