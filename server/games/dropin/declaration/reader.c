#include "games/dropin/declaration/reader.h"

#include "base/text.h"
#include "games/dropin/sandbox/keys.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_SIZE = 240 };

static void push_step(struct reader *reader, struct path_step step) {
    assert(reader->depth < (int)COUNT_OF(reader->path));
    reader->path[reader->depth++] = step;
}

bool reader_enter(struct reader *reader, const char *key) {
    lua_pushstring(reader->lua, key);
    if (lua_rawget(reader->lua, -2) == LUA_TNIL) {
        lua_pop(reader->lua, 1);
        return false;
    }
    push_step(reader, (struct path_step){.key = key});
    return true;
}

void reader_enter_item(struct reader *reader, int index) {
    lua_rawgeti(reader->lua, -1, index);
    push_step(reader, (struct path_step){.index = index});
}

void reader_require(struct reader *reader, const char *key, const char *example) {
    if (!reader_enter(reader, key))
        reader_fail(reader, "must have \"%s\", as in: %s = %s", key, key, example);
}

void reader_leave(struct reader *reader) {
    lua_pop(reader->lua, 1);
    reader->depth--;
}

void reader_fail(struct reader *reader, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    struct sandbox *sandbox = sandbox_of(reader->lua);
    struct buffer *path = &sandbox->step->scratch;
    size_t start = path->length;
    for (int i = 0; i < reader->depth; i++) {
        if (reader->path[i].key)
            buffer_printf(path, "%s%.40s", i ? "." : "", reader->path[i].key);
        else
            buffer_printf(path, "[%d]", reader->path[i].index);
    }
    sandbox->callee.line =
        reader->line ? reader->line
                     : locate_path(reader->edition->game.source, reader->path, reader->depth);
    sandbox_fail(reader->lua, "%s %s", reader->depth ? buffer_text(path) + start : "the game",
                 message);
}

void reader_expect(struct reader *reader, int type, const char *wanted) {
    int found = lua_type(reader->lua, -1);
    if (found != type)
        reader_fail(reader, "must be %s, but is %s%s", wanted, found == LUA_TNIL ? "" : "a ",
                    lua_typename(reader->lua, found));
}

/* Letters to add, drop or change, whatever their case. `known` is short. */
static size_t spelling_distance(const char *typed, const char *known) {
    size_t row[DROPIN_MAX_NAME_BYTES + 1], length = strlen(known);
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *typed; typed++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t changed = diagonal + (tolower((unsigned char)*typed) != known[i - 1]);
            size_t shifted = 1 + (row[i] < row[i - 1] ? row[i] : row[i - 1]);
            diagonal = row[i];
            row[i] = changed < shifted ? changed : shifted;
        }
    }
    return row[length];
}

static _Noreturn void fail_unknown(struct reader *reader, const char *key,
                                   const char *const *known) {
    char all[MESSAGE_SIZE] = "";
    const char *nearest = NULL;
    size_t least = strlen(key) > 3 ? 3 : 2;
    for (; *known; known++) {
        size_t distance = spelling_distance(key, *known), used = strlen(all);
        if (distance < least) {
            least = distance;
            nearest = *known;
        }
        snprintf(all + used, sizeof all - used, "%s%s", used ? ", " : "", *known);
    }
    push_step(reader, (struct path_step){.key = key});
    if (nearest)
        reader_fail(reader, "is not known; did you mean \"%s\"?", nearest);
    reader_fail(reader, "is not known; the keys here are %s", all);
}

void reader_check_keys(struct reader *reader, const char *const *known) {
    struct key_list keys = keys_sort(reader->lua, -1);
    for (size_t i = 0; i < keys.count; i++) {
        struct key key = keys_at(reader->lua, keys, i);
        if (key.kind != KEY_STRING)
            reader_fail(reader, "has a value with no name; write each one as in: %s = ...", *known);
        const char *const *name = known;
        while (*name && strcmp(*name, key.text) != 0)
            name++;
        if (!*name)
            fail_unknown(reader, key.text, known);
    }
    keys_release(reader->lua, keys);
}

int reader_list_length(struct reader *reader, int most, const char *wanted) {
    reader_expect(reader, LUA_TTABLE, wanted);
    struct key_list keys = keys_sort(reader->lua, -1);
    for (size_t i = 0; i < keys.count; i++) {
        struct key key = keys_at(reader->lua, keys, i);
        if (key.kind != KEY_INTEGER || key.integer != (lua_Integer)i + 1)
            reader_fail(reader, "must be %s", wanted);
    }
    keys_release(reader->lua, keys);
    if (keys.count > (size_t)most)
        reader_fail(reader, "has %zu items, and may have %d", keys.count, most);
    return (int)keys.count;
}

int reader_int(struct reader *reader, int min, int max) {
    reader_expect(reader, LUA_TNUMBER, "a whole number");
    int64_t value;
    if (!sandbox_read_whole(reader->lua, min, max, &value))
        reader_fail(reader, "must be a whole number from %d to %d", min, max);
    return (int)value;
}

bool reader_bool(struct reader *reader) {
    reader_expect(reader, LUA_TBOOLEAN, "true or false");
    return lua_toboolean(reader->lua, -1);
}

int reader_function(struct reader *reader) {
    reader_expect(reader, LUA_TFUNCTION, "a function");
    lua_Debug function;
    lua_pushvalue(reader->lua, -1);
    lua_getinfo(reader->lua, ">S", &function);
    return function.linedefined > 0
               ? function.linedefined
               : locate_path(reader->edition->game.source, reader->path, reader->depth);
}

const char *reader_name(struct reader *reader, const char *name) {
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_')
        length++;
    if (!isalpha((unsigned char)name[0]) || name[length] || length > DROPIN_MAX_NAME_BYTES)
        reader_fail(reader,
                    "must be named with up to %d of a-z, A-Z, 0-9 and _, starting with a letter",
                    DROPIN_MAX_NAME_BYTES);
    return edition_own(reader->edition, alloc_text(name));
}

static const char *read_text(struct reader *reader, int max_characters) {
    char clean[TEXT_SIZE(DROPIN_MAX_PITCH_CHARACTERS)];
    struct refusal why;
    reader_expect(reader, LUA_TSTRING, "a text in quotes");
    if (!text_clean(lua_tostring(reader->lua, -1), "text", max_characters, clean, &why))
        reader_fail(reader, "must be a text of 1 to %d characters", max_characters);
    return edition_own(reader->edition, alloc_text(clean));
}

static const char *read_language(struct reader *reader, const char *key, int max_characters) {
    if (!reader_enter(reader, key))
        return NULL;
    const char *text = read_text(reader, max_characters);
    reader_leave(reader);
    return text;
}

struct people_text reader_people_text(struct reader *reader, int max_characters) {
    static const char *const languages[] = {"en", "ko", NULL};
    if (!lua_istable(reader->lua, -1)) {
        const char *text = read_text(reader, max_characters);
        return (struct people_text){text, text};
    }
    reader_check_keys(reader, languages);
    const char *english = read_language(reader, "en", max_characters);
    const char *korean = read_language(reader, "ko", max_characters);
    if (!english && !korean)
        reader_fail(reader, "must be a text in quotes, or { en = \"...\", ko = \"...\" }");
    return (struct people_text){english ? english : korean, korean ? korean : english};
}

const char *const *reader_choices(struct reader *reader, int count) {
    if (count < 1 || count > DROPIN_MAX_CHOICES)
        reader_fail(reader, "must have from 1 to %d words to choose from", DROPIN_MAX_CHOICES);
    const char **words =
        edition_own(reader->edition, alloc_zeroed((size_t)count + 1, sizeof *words));
    for (int i = 0; i < count; i++) {
        reader_enter_item(reader, i + 1);
        words[i] = read_text(reader, DROPIN_MAX_CHOICE_CHARACTERS);
        if (strcmp(words[i], lua_tostring(reader->lua, -1)) != 0)
            reader_fail(reader, "has spare spaces or hidden characters; write it as \"%s\"",
                        words[i]);
        for (int earlier = 0; earlier < i; earlier++)
            if (strcasecmp(words[i], words[earlier]) == 0)
                reader_fail(reader, "repeats \"%s\"; letter case does not tell choices apart",
                            words[earlier]);
        reader_leave(reader);
    }
    return words;
}
