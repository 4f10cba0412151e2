#include "games/dropin/card.h"

#include "base/json_write.h"

static void write_choices(const char *const *choices, struct buffer *out) {
    json_write_array(out, "choices");
    for (; *choices; choices++)
        json_write_text(out, NULL, *choices);
    json_end_array(out);
}

static void write_option(const struct option_type *option, struct buffer *out) {
    json_write_object(out, NULL);
    json_write_text(out, "name", option->name);
    if (option->label.english) {
        json_write_text(out, "label", option->label.english);
        json_write_text(out, "korean_label", option->label.korean);
    }
    if (option->kind == OPTION_NUMBER) {
        json_write_int(out, "default", option->usual);
        json_write_int(out, "min", option->min);
        json_write_int(out, "max", option->max);
        if (option->in_events)
            json_write_int(out, "in_events", option->in_events);
    } else if (option->kind == OPTION_CHOICE) {
        json_write_text(out, "default", option->choices[option->usual]);
        write_choices(option->choices, out);
    } else {
        json_write_bool(out, "default", option->usual);
    }
    json_end_object(out);
}

static void write_field(const struct move_field *field, struct buffer *out) {
    json_write_object(out, field->name);
    if (field->choices) {
        write_choices(field->choices, out);
    } else if (field->text_max) {
        json_write_int(out, "text_max", field->text_max);
    } else {
        json_write_int(out, "min", field->min);
        json_write_int(out, "max", field->max);
    }
    if (field->optional)
        json_write_bool(out, "optional", true);
    if (field->list_max)
        json_write_int(out, "list_max", field->list_max);
    json_end_object(out);
}

static void write_moves(const struct move_type *type, struct buffer *out) {
    json_write_object(out, "moves");
    for (; type->name; type++) {
        json_write_object(out, type->name);
        for (int i = 0; i < MOVE_MAX_FIELDS && type->fields[i].name; i++)
            write_field(&type->fields[i], out);
        json_end_object(out);
    }
    json_end_object(out);
}

/* The options of its rounds in a ready-made event. */
static void write_round(const struct edition *edition, const char *kind, struct buffer *out) {
    json_write_object(out, kind);
    for (int i = 0; i < edition->option_count; i++)
        if (edition->options[i].in_events && edition->options[i].usual == 0)
            json_write_int(out, edition->options[i].name, edition->options[i].in_events);
    json_end_object(out);
}

void card_write(const struct edition *edition, struct buffer *out) {
    json_write_object(out, NULL);
    json_write_text(out, "pitch", edition->pitch.english);
    json_write_text(out, "korean_pitch", edition->pitch.korean);
    if (edition->color)
        json_write_text(out, "color", edition->color);
    json_write_array(out, "options");
    for (int i = 0; i < edition->option_count; i++)
        write_option(&edition->options[i], out);
    json_end_array(out);
    write_moves(edition->moves, out);
    if (edition->view_is_shared)
        json_write_bool(out, "shared_view", true);
    json_write_object(out, "rounds");
    if (edition->max_seats > 2)
        write_round(edition, "party", out);
    if (edition->min_seats <= 2 && edition->max_seats >= 2)
        write_round(edition, "duel", out);
    if (edition->max_seats == 1)
        write_round(edition, "solo", out);
    json_end_object(out);
    json_end_object(out);
}
