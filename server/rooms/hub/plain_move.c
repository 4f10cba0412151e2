#include "rooms/hub/plain_move.h"

#include "base/json_flat.h"

static bool read_arg(const struct move_field *field, const struct json_flat_field *given,
                     int32_t *arg) {
    if (field->list_max || field->text_max)
        return false;
    if (!given) {
        *arg = MOVE_ABSENT;
        return field->optional;
    }
    if (!field->choices) {
        *arg = (int32_t)given->number;
        return !given->word.text && given->number >= field->min && given->number <= field->max;
    }
    for (*arg = 0; field->choices[*arg]; ++*arg)
        if (json_word_is(given->word, field->choices[*arg]))
            return true;
    return false;
}

static bool read_move(const struct move_type *types, const struct json_flat *message,
                      struct move *move) {
    const struct json_flat_field *name = json_flat_get(message, "type");
    const struct move_type *type = types;
    while (name && type->name && !json_word_is(name->word, type->name))
        type++;
    if (!name || !type->name)
        return false;
    int count = 0;
    for (; count < MOVE_MAX_FIELDS && type->fields[count].name; count++) {
        const struct move_field *field = &type->fields[count];
        if (!read_arg(field, json_flat_get(message, field->name), &move->args[count]))
            return false;
    }
    move->type = (int)(type - types);
    move->arg_count = count;
    return true;
}

bool plain_move_read(const struct move_type *types, const char *match_id, const char *text,
                     size_t length, struct move *move, int64_t *id) {
    struct json_flat message;
    if (!json_flat_read(text, length, &message) || !read_move(types, &message, move))
        return false;
    const struct json_flat_field *match = json_flat_get(&message, "match");
    const struct json_flat_field *given_id = json_flat_get(&message, "id");
    *id = given_id ? given_id->number : NO_MESSAGE_ID;
    return *id >= 0 && (!match || json_word_is(match->word, match_id));
}
