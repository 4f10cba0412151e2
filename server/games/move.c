#include "games/move.h"

#include "base/json_read.h"
#include "base/json_write.h"

#include <assert.h>

int move_count_fields(const struct move_type *type) {
    int count = 0;
    while (count < MOVE_MAX_FIELDS && type->fields[count].name)
        count++;
    return count;
}

static bool ends_in_list(const struct move_type *type) {
    int count = move_count_fields(type);
    return count > 0 && type->fields[count - 1].list_max > 0;
}

int move_find_type(const struct move_type *types, const char *name) {
    for (int type = 0; types[type].name; type++)
        if (strcmp(types[type].name, name) == 0)
            return type;
    return -1;
}

static bool read_list(const struct move_field *field, const json_t *list, struct move *move,
                      struct refusal *why) {
    size_t count = json_array_size(list);
    if (count == 0 || count > (size_t)field->list_max ||
        count > (size_t)(MOVE_MAX_ARGS - move->arg_count))
        return refuse_past(why, field->list_max, "bad_field", field->name,
                           "\"%s\" must be an array of 1 to %d whole numbers", field->name,
                           field->list_max);
    for (size_t i = 0; i < count; i++) {
        int64_t value;
        if (!json_check_int(json_array_get(list, i), field->name, field->min, field->max, &value,
                            why))
            return false;
        move->args[move->arg_count++] = (int32_t)value;
    }
    return true;
}

const char *move_text(const struct move *move, int field) {
    return move->args[field] == MOVE_ABSENT ? NULL : move->text + move->args[field];
}

/* Gives the field its place in move->text, which holds TEXT_SIZE(text_max). */
static char *place_text(const struct move_type *type, struct move *move, int field) {
    int place = 0;
    for (int i = 0; i < field; i++)
        place += TEXT_SIZE(type->fields[i].text_max);
    assert(place + TEXT_SIZE(type->fields[field].text_max) <= (int)sizeof move->text);
    move->args[field] = place;
    return move->text + place;
}

bool move_set_text(const struct move_type *types, struct move *move, int field, const char *text,
                   struct refusal *why) {
    const struct move_type *type = &types[move->type];
    return text_clean(text, type->fields[field].name, type->fields[field].text_max,
                      place_text(type, move, field), why);
}

/* An optional one that is blank counts as left out, since that is what an empty box sends. */
static bool read_text(const struct move_type *types, const struct move_field *field,
                      const json_t *message, struct move *move, struct refusal *why) {
    const char *text = NULL;
    int index = move->arg_count++;
    move->args[index] = MOVE_ABSENT;
    if (!json_read_text(message, field->name, field->optional ? OPTIONAL : REQUIRED, &text, why))
        return false;
    return !text || (field->optional && text_is_blank(text)) ||
           move_set_text(types, move, index, text, why);
}

bool move_read(const struct move_type *types, int type, const json_t *message, struct move *move,
               struct refusal *why) {
    move->type = type;
    move->arg_count = 0;
    int field_count = move_count_fields(&types[type]);
    for (int i = 0; i < field_count; i++) {
        const struct move_field *field = &types[type].fields[i];
        if (field->list_max)
            return read_list(field, json_object_get(message, field->name), move, why);
        if (field->text_max) {
            if (!read_text(types, field, message, move, why))
                return false;
            continue;
        }
        enum presence presence = field->optional ? OPTIONAL : REQUIRED;
        int value = MOVE_ABSENT;
        if (field->choices
                ? !json_read_choice(message, field->name, presence, field->choices, &value, why)
                : !json_read_int(message, field->name, presence, field->min, field->max, &value,
                                 why))
            return false;
        move->args[move->arg_count++] = value;
    }
    return true;
}

void move_write_row(const struct move_type *types, const struct move *move, struct buffer *out) {
    const struct move_type *type = &types[move->type];
    json_write_text(out, NULL, type->name);
    int count = ends_in_list(type) ? move->arg_count : move_count_fields(type);
    while (count > 0 && move->args[count - 1] == MOVE_ABSENT)
        count--;
    for (int i = 0; i < count; i++) {
        if (move->args[i] == MOVE_ABSENT)
            json_write_null(out, NULL);
        else if (i < MOVE_MAX_FIELDS && type->fields[i].text_max)
            json_write_text(out, NULL, move_text(move, i));
        else
            json_write_int(out, NULL, move->args[i]);
    }
}

/* Not cleaned again: a later version of Unicode might clean it otherwise, and change a replay. */
static bool read_row_text(const struct move_type *type, int field, const char *text,
                          struct move *move) {
    size_t most = (size_t)type->fields[field].text_max;
    if (!text || !*text || text_count_characters(text) > most)
        return false;
    text_copy(place_text(type, move, field), TEXT_SIZE(most), text);
    return true;
}

static bool read_row_arg(const struct move_type *type, int index, const json_t *value,
                         struct move *move, int32_t *arg) {
    const struct move_field *field = &type->fields[index];
    if (!value || json_is_null(value)) {
        *arg = MOVE_ABSENT;
        return field->optional;
    }
    if (field->text_max)
        return read_row_text(type, index, json_string_value(value), move);
    int64_t min = field->min, max = field->max;
    if (field->choices)
        for (min = 0, max = 0; field->choices[max + 1];)
            max++;
    int64_t number = json_integer_value(value);
    *arg = (int32_t)number;
    return json_is_integer(value) && number >= min && number <= max;
}

bool move_read_row(const struct move_type *types, const json_t *row, size_t first,
                   struct move *move) {
    const char *name = json_string_value(json_array_get(row, first));
    move->type = name ? move_find_type(types, name) : -1;
    if (move->type < 0)
        return false;
    const struct move_type *type = &types[move->type];
    size_t fields = (size_t)move_count_fields(type), given = json_array_size(row) - first - 1;
    size_t most =
        ends_in_list(type) ? fields - 1 + (size_t)type->fields[fields - 1].list_max : fields;
    if (given > most || given > MOVE_MAX_ARGS)
        return false;
    size_t count = given > fields ? given : fields;
    move->arg_count = (int)count;
    for (size_t i = 0; i < count; i++)
        if (!read_row_arg(type, (int)(i < fields ? i : fields - 1),
                          json_array_get(row, first + 1 + i), move, &move->args[i]))
            return false;
    return true;
}
