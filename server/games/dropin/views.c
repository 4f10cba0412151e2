#include "games/dropin/views.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "games/dropin/library/play.h"
#include "games/dropin/values.h"

/* A view is a run of these, each followed by its text: `"name":value`, or `"name":` for a timer. */
struct field_head {
    uint32_t length;
    uint16_t name_length;
    bool is_timer;
};

struct field {
    struct field_head head;
    const char *text; /* NULL after the last field. */
};

static struct field read_field(const struct buffer *view, size_t *at) {
    struct field field = {0};
    if (*at < view->length) {
        memcpy(&field.head, view->data + *at, sizeof field.head);
        field.text = view->data + *at + sizeof field.head;
        *at += sizeof field.head + field.head.length;
    }
    return field;
}

static struct key name_of(struct field field) {
    return (struct key){KEY_STRING, .text = field.text + 1, .length = field.head.name_length};
}

static void append_field(struct field field, int64_t time_left_ms, struct buffer *out) {
    buffer_append(out, field.text, field.head.length);
    if (field.head.is_timer && time_left_ms == VIEW_NO_TIMER)
        buffer_append_text(out, "null");
    else if (field.head.is_timer)
        buffer_append_int(out, time_left_ms);
}

void view_write(const struct buffer *view, int64_t time_left_ms, struct buffer *out) {
    size_t at = 0;
    for (struct field field; (field = read_field(view, &at)).text;) {
        json_write_raw(out, NULL, "", 0);
        append_field(field, time_left_ms, out);
    }
}

static void check_name(struct value_writer *writer, struct key name) {
    static const char *const envelope[] = {"type", "seq", "by", "at", "step"};
    if (name.kind != KEY_STRING)
        value_fail(writer, "must return a table of named fields, such as { board = state.board }");
    writer->path[writer->depth++] = name;
    if (name.length > DROPIN_MAX_VIEW_NAME_BYTES)
        value_fail(writer, "needs a shorter name");
    if (value_check_text(writer, name.text, name.length) > 0)
        value_fail(writer, "has a quote, a backslash or a control character in its name");
    for (size_t i = 0; i < COUNT_OF(envelope); i++)
        if (strcmp(name.text, envelope[i]) == 0)
            value_fail(writer, "needs another name: the server adds type, seq, by, at and step");
    writer->depth--;
}

static bool ends_in_ms(struct key name) {
    return name.length >= 3 && memcmp(name.text + name.length - 3, "_ms", 3) == 0;
}

/* Adds a field to the draft, from the table on top of the stack. */
static struct field draft_field(struct value_writer *writer, struct key name) {
    struct buffer *draft = writer->out;
    struct field_head head = {.name_length = (uint16_t)name.length};
    buffer_reserve(draft, sizeof head);
    size_t start = draft->length += sizeof head;
    buffer_append_char(draft, '"');
    buffer_append(draft, name.text, name.length);
    buffer_append(draft, "\":", 2);
    key_push(writer->lua, &name);
    writer->path[writer->depth++] = name;
    if (lua_rawget(writer->lua, -2) == LUA_TNIL)
        buffer_append_text(draft, "null");
    else if (is_time_left(writer->lua, -1) && ends_in_ms(name))
        head.is_timer = true;
    else
        value_write(writer);
    writer->depth--;
    lua_pop(writer->lua, 1);
    head.length = (uint32_t)(draft->length - start);
    memcpy(draft->data + start - sizeof head, &head, sizeof head);
    return (struct field){head, draft->data + start};
}

static bool is_same(struct field a, struct field b) {
    return a.head.length == b.head.length && memcmp(a.text, b.text, a.head.length) == 0;
}

void view_update(lua_State *lua, struct buffer *view, struct view_update *update) {
    struct value_writer writer = {
        .lua = lua, .out = &update->draft, .limit = DROPIN_MAX_VIEW_BYTES};
    update->draft.length = 0;
    buffer_reserve(&update->draft, view->length);
    if (!lua_istable(lua, -1))
        value_fail(&writer, "must return a table, such as { board = state.board }");
    struct key_list names = keys_sort(lua, -1);
    size_t diff_start = update->diffs->length, old_at = 0, taken = 0;
    struct field old = read_field(view, &old_at);
    bool has_news = false;
    for (int count = 1; old.text || taken < names.count; count++) {
        struct key old_name = old.text ? name_of(old) : (struct key){0};
        struct key name = taken < names.count ? keys_at(lua, names, taken) : old_name;
        int order = !old.text ? -1 : taken == names.count ? 1 : key_compare(&name, &old_name);
        if (order < 0)
            check_name(&writer, name);
        if (count > DROPIN_MAX_VIEW_FIELDS)
            sandbox_fail(lua, "view has had more than %d fields; put some into a table",
                         DROPIN_MAX_VIEW_FIELDS);
        struct field field = draft_field(&writer, order > 0 ? old_name : name);
        bool changed = order < 0 || !is_same(field, old);
        if (changed || field.head.is_timer) {
            if (update->diffs->length > diff_start)
                buffer_append_char(update->diffs, ',');
            append_field(field, update->time_left_ms, update->diffs);
            has_news |= changed || update->timer_changed;
        }
        taken += order <= 0;
        if (order >= 0)
            old = read_field(view, &old_at);
    }
    keys_release(lua, names);
    if (!has_news)
        update->diffs->length = diff_start;
    view->length = 0;
    buffer_append(view, update->draft.data, update->draft.length);
}
