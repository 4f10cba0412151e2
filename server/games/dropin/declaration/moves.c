#include "games/dropin/declaration/moves.h"

#include "games/dropin/library/play.h"
#include "games/dropin/sandbox/keys.h"

static bool is_among(const char *name, const char *const *names) {
    for (; names && *names; names++)
        if (strcasecmp(name, *names) == 0)
            return true;
    return false;
}

/* Which of number(), choice() and the like made the value in hand. */
static const char *read_field_type(struct reader *reader) {
    lua_State *lua = reader->lua;
    if (!lua_istable(lua, -1) || !reader_enter(reader, FIELD_TYPE_KEY))
        reader_fail(reader, "must be number(min, max), choice(\"a\", \"b\"), text(most), "
                            "list(number(min, max), most) or optional(one of these)");
    const char *type = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    reader_leave(reader);
    if (reader_enter(reader, FIELD_LINE_KEY)) {
        reader->line = (int)lua_tointeger(lua, -1);
        reader_leave(reader);
    }
    return type;
}

static bool read_argument(struct reader *reader, int index, int min, int max, int *out) {
    int64_t value;
    lua_rawgeti(reader->lua, -1, index);
    bool fits = sandbox_read_whole(reader->lua, min, max, &value);
    lua_pop(reader->lua, 1);
    *out = (int)value;
    return fits;
}

static void read_number(struct reader *reader, struct move_field *field) {
    if (!read_argument(reader, 1, -INT32_MAX, INT32_MAX, &field->min) ||
        !read_argument(reader, 2, field->min, INT32_MAX, &field->max))
        reader_fail(reader, "needs whole numbers of 32 bits, the lower first, as in number(1, 6)");
}

/* choice("a", "b"), or choice(words). */
static void read_choice(struct reader *reader, struct move_field *field) {
    lua_State *lua = reader->lua;
    int top = lua_gettop(lua);
    if (lua_rawgeti(lua, -1, 1) != LUA_TTABLE || lua_rawlen(lua, top) != 1)
        lua_pop(lua, 1);
    lua_Unsigned count = lua_rawlen(lua, -1);
    field->choices = reader_choices(reader, count <= DROPIN_MAX_CHOICES ? (int)count : 0);
    lua_settop(lua, top);
}

static void read_list(struct reader *reader, struct move_field *field, int most) {
    if (!read_argument(reader, 2, 1, most, &field->list_max))
        reader_fail(reader, "needs its greatest length, up to %d, as in list(number(1, 6), 5)",
                    most);
    lua_rawgeti(reader->lua, -1, 1);
    if (strcmp(read_field_type(reader), "number") != 0)
        reader_fail(reader, "can list only numbers, as in list(number(1, 6), 5)");
    read_number(reader, field);
    lua_pop(reader->lua, 1);
}

static void read_field(struct reader *reader, struct move_field *field, int list_room) {
    const char *type = read_field_type(reader);
    if (strcmp(type, "number") == 0) {
        read_number(reader, field);
    } else if (strcmp(type, "choice") == 0) {
        read_choice(reader, field);
    } else if (strcmp(type, "text") == 0) {
        if (!read_argument(reader, 1, 1, MOVE_MAX_TEXT, &field->text_max))
            reader_fail(reader, "needs its greatest length, up to %d, as in text(20)",
                        MOVE_MAX_TEXT);
    } else if (field->optional) {
        reader_fail(reader, "can be optional only as a number, a choice or a text");
    } else if (strcmp(type, "list") == 0) {
        read_list(reader, field, list_room);
    } else {
        field->optional = true;
        lua_rawgeti(reader->lua, -1, 1);
        read_field(reader, field, list_room);
        lua_pop(reader->lua, 1);
    }
}

/* Takes the entry that has this key. Returns its name. */
static const char *enter_named(struct reader *reader, struct key key, const char *example) {
    if (key.kind != KEY_STRING || strlen(key.text) != key.length || !reader_enter(reader, key.text))
        reader_fail(reader, "has an entry with no name; write each one as in: %s", example);
    return reader_name(reader, key.text);
}

static void read_fields(struct reader *reader, struct move_type *type) {
    static const char *const envelope[] = {"type", "id", "match", NULL};
    reader_expect(reader, LUA_TTABLE, "a table such as { x = number(0, 9) }");
    struct key_list keys = keys_sort(reader->lua, -1);
    if (keys.count > MOVE_MAX_FIELDS)
        reader_fail(reader, "has %zu fields, and may have %d", keys.count, MOVE_MAX_FIELDS);
    struct move_field *next = type->fields, *last = &type->fields[keys.count ? keys.count - 1 : 0];
    int characters = 0;
    for (size_t i = 0; i < keys.count; i++) {
        struct move_field field = {
            .name = enter_named(reader, keys_at(reader->lua, keys, i), "x = number(0, 9)")};
        if (is_among(field.name, envelope))
            reader_fail(reader, "needs another name, since every message has type, id and match");
        read_field(reader, &field, MOVE_MAX_ARGS + 1 - (int)keys.count);
        if (field.list_max && last->list_max)
            reader_fail(reader, "is a second list, and a move may have one");
        if ((characters += field.text_max) > MOVE_MAX_TEXT)
            reader_fail(reader, "brings this move's texts past %d characters", MOVE_MAX_TEXT);
        *(field.list_max ? last : next++) = field;
        reader->line = 0;
        reader_leave(reader);
    }
    keys_release(reader->lua, keys);
}

static void read_move(struct reader *reader, int index) {
    static const char *const keys[] = {"play", "fields", "any_time", NULL};
    struct edition *edition = reader->edition;
    reader_expect(reader, LUA_TTABLE, "a table such as { play = function(state, seat, move) end }");
    reader_check_keys(reader, keys);
    reader_require(reader, "play", "function(state, seat, move) ... end");
    edition->move_lines[index] = reader_function(reader);
    reader_leave(reader);
    if (reader_enter(reader, "fields")) {
        read_fields(reader, &edition->moves[index]);
        reader_leave(reader);
    }
    if (reader_enter(reader, "any_time")) {
        edition->any_time |= (uint32_t)reader_bool(reader) << index;
        reader_leave(reader);
    }
}

void declared_moves_read(struct reader *reader, const char *const *reserved) {
    reader_expect(reader, LUA_TTABLE, "a table of moves by name");
    struct key_list keys = keys_sort(reader->lua, -1);
    if (keys.count < 1 || keys.count > DROPIN_MAX_MOVES)
        reader_fail(reader, "must have from 1 to %d moves", DROPIN_MAX_MOVES);
    for (size_t i = 0; i < keys.count; i++) {
        const char *name =
            enter_named(reader, keys_at(reader->lua, keys, i), "pass = { play = ... }");
        if (is_among(name, reserved))
            reader_fail(reader, "needs another name, since \"%s\" is a command of the server",
                        name);
        reader->edition->moves[i].name = name;
        read_move(reader, (int)i);
        reader_leave(reader);
    }
    keys_release(reader->lua, keys);
}
