#include "games/dropin/move_tables.h"

enum { FUEL_A_TEXT_BYTE = 20 };

static void push_field(lua_State *lua, const struct move_field *field, const struct move *move,
                       int index) {
    if (field->list_max) {
        lua_createtable(lua, move->arg_count - index, 0);
        for (int i = index; i < move->arg_count; i++) {
            lua_pushinteger(lua, move->args[i]);
            lua_rawseti(lua, -2, i - index + 1);
        }
    } else if (move->args[index] == MOVE_ABSENT) {
        lua_pushnil(lua);
    } else if (field->choices || field->text_max) {
        /* lua_pushstring() caches long texts by their address, which a replay does not share. */
        const char *text =
            field->choices ? field->choices[move->args[index]] : move_text(move, index);
        lua_pushlstring(lua, text, strlen(text));
    } else {
        lua_pushinteger(lua, move->args[index]);
    }
}

void move_table_push(lua_State *lua, const struct move_type *types, const struct move *move) {
    const struct move_type *type = &types[move->type];
    int count = move_count_fields(type);
    lua_createtable(lua, 0, count + 1);
    lua_pushstring(lua, type->name);
    lua_setfield(lua, -2, "type");
    for (int i = 0; i < count; i++) {
        push_field(lua, &type->fields[i], move, i);
        lua_setfield(lua, -2, type->fields[i].name);
    }
}

int move_table_read_type(lua_State *lua, const struct move_type *types) {
    const char *giver = sandbox_of(lua)->callee.name;
    if (!lua_istable(lua, -1) || script_get(lua, -1, "type") != LUA_TSTRING)
        sandbox_fail(lua, "%s must give a move as a table such as { type = \"%s\" }", giver,
                     types[0].name);
    int type = move_find_type(types, lua_tostring(lua, -1));
    if (type < 0)
        sandbox_fail(lua, "%s gave a move of type \"%.40s\", which is not in moves", giver,
                     lua_tostring(lua, -1));
    lua_pop(lua, 1);
    return type;
}

static bool read_number(lua_State *lua, const struct move_field *field, int32_t *out) {
    int64_t value;
    bool fits = sandbox_read_whole(lua, field->min, field->max, &value);
    *out = (int32_t)value;
    return fits;
}

static bool read_list(lua_State *lua, const struct move_field *field, int index,
                      struct move *move) {
    lua_Unsigned count = lua_istable(lua, -1) ? lua_rawlen(lua, -1) : 0;
    bool fits = count >= 1 && count <= (lua_Unsigned)field->list_max;
    for (int i = 0; fits && i < (int)count; i++) {
        lua_rawgeti(lua, -1, i + 1);
        fits = read_number(lua, field, &move->args[index + i]);
        move->arg_count = index + i + 1;
        lua_pop(lua, 1);
    }
    return fits;
}

static bool read_field(lua_State *lua, const struct move_type *types, int index,
                       struct move *move) {
    const struct move_field *field = &types[move->type].fields[index];
    move->args[index] = MOVE_ABSENT;
    if (lua_isnil(lua, -1))
        return field->optional;
    if (field->list_max)
        return read_list(lua, field, index, move);
    if (!field->choices && !field->text_max)
        return read_number(lua, field, &move->args[index]);
    if (lua_type(lua, -1) != LUA_TSTRING)
        return false;
    const char *text = lua_tostring(lua, -1);
    if (field->text_max) {
        struct refusal why;
        sandbox_charge(lua, FUEL_A_TEXT_BYTE * (int64_t)lua_rawlen(lua, -1));
        return (field->optional && text_is_blank(text)) ||
               move_set_text(types, move, index, text, &why);
    }
    for (int i = 0; field->choices[i]; i++)
        if (strcmp(field->choices[i], text) == 0)
            move->args[index] = i;
    return move->args[index] != MOVE_ABSENT;
}

void move_table_read(lua_State *lua, const struct move_type *types, struct move *move) {
    move->type = move_table_read_type(lua, types);
    const struct move_type *type = &types[move->type];
    int count = move->arg_count = move_count_fields(type);
    for (int i = 0; i < count; i++) {
        bool is_missing = script_get(lua, -1, type->fields[i].name) == LUA_TNIL;
        if (!read_field(lua, types, i, move))
            sandbox_fail(lua, "%s gave a \"%s\" whose \"%s\" %s", sandbox_of(lua)->callee.name,
                         type->name, type->fields[i].name,
                         is_missing ? "is missing" : "is not one that its fields allow");
        lua_pop(lua, 1);
    }
}
