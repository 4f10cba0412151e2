#include "games/dropin/declaration/options.h"

static bool has(struct reader *reader, const char *key) {
    if (!reader_enter(reader, key))
        return false;
    reader_leave(reader);
    return true;
}

static void forbid(struct reader *reader, const char *key, const char *kind) {
    if (reader_enter(reader, key))
        reader_fail(reader, "is only for a number, and this option is %s", kind);
}

static void read_number(struct reader *reader, struct option_type *option) {
    option->kind = OPTION_NUMBER;
    reader_require(reader, "min", "0");
    option->usual = option->min = reader_int(reader, -INT32_MAX, INT32_MAX);
    reader_leave(reader);
    reader_require(reader, "max", "10");
    option->max = reader_int(reader, option->min, INT32_MAX);
    reader_leave(reader);
    if (reader_enter(reader, "default")) {
        option->usual = reader_int(reader, option->min, option->max);
        reader_leave(reader);
    }
    if (reader_enter(reader, "in_events")) {
        option->in_events = reader_int(reader, option->min, option->max);
        reader_leave(reader);
    }
}

static void read_choice(struct reader *reader, struct option_type *option) {
    option->kind = OPTION_CHOICE;
    reader_require(reader, "choices", "{ \"small\", \"large\" }");
    option->choices =
        reader_choices(reader, reader_list_length(reader, DROPIN_MAX_CHOICES,
                                                  "a list such as { \"small\", \"large\" }"));
    reader_leave(reader);
    forbid(reader, "min", "a choice");
    forbid(reader, "max", "a choice");
    forbid(reader, "in_events", "a choice");
    if (!reader_enter(reader, "default"))
        return;
    reader_expect(reader, LUA_TSTRING, "one of the choices");
    while (strcmp(option->choices[option->usual], lua_tostring(reader->lua, -1)) != 0)
        if (!option->choices[++option->usual])
            reader_fail(reader, "must be one of the choices, such as \"%s\"", option->choices[0]);
    reader_leave(reader);
}

static void read_switch(struct reader *reader, struct option_type *option) {
    option->kind = OPTION_SWITCH;
    if (!reader_enter(reader, "default") || !lua_isboolean(reader->lua, -1))
        reader_fail(reader, "needs min and max, or choices, unless the default is true or false");
    option->usual = reader_bool(reader);
    reader_leave(reader);
    forbid(reader, "in_events", "true or false");
}

static void read_option(struct reader *reader, struct option_type *option) {
    static const char *const keys[] = {"name",    "label",   "min",       "max",
                                       "choices", "default", "in_events", NULL};
    reader_expect(reader, LUA_TTABLE, "a table such as { name = \"size\", min = 3, max = 9 }");
    reader_check_keys(reader, keys);
    reader_require(reader, "name", "\"size\"");
    reader_expect(reader, LUA_TSTRING, "a name in quotes");
    option->name = reader_name(reader, lua_tostring(reader->lua, -1));
    for (const struct option_type *earlier = reader->edition->options; earlier < option; earlier++)
        if (strcasecmp(earlier->name, option->name) == 0)
            reader_fail(reader, "repeats \"%s\"", earlier->name);
    reader_leave(reader);
    if (reader_enter(reader, "label")) {
        option->label = reader_people_text(reader, DROPIN_MAX_LABEL_CHARACTERS);
        reader_leave(reader);
    }
    if (has(reader, "choices"))
        read_choice(reader, option);
    else if (has(reader, "min") || has(reader, "max"))
        read_number(reader, option);
    else
        read_switch(reader, option);
}

void declared_options_read(struct reader *reader) {
    struct edition *edition = reader->edition;
    edition->option_count = reader_list_length(
        reader, DROPIN_MAX_OPTIONS, "a list such as { { name = \"size\", min = 3, max = 9 } }");
    for (int i = 0; i < edition->option_count; i++) {
        reader_enter_item(reader, i + 1);
        read_option(reader, &edition->options[i]);
        reader_leave(reader);
    }
}
