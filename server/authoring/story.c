#include "authoring/story.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "match/journal.h"

enum { STEPS_TOLD = 30 };

static void write_value(const struct move_field *field, const struct move *move, int arg,
                        struct buffer *out) {
    if (field->text_max || field->choices)
        buffer_printf(out, "\"%s\"",
                      field->text_max ? move_text(move, arg) : field->choices[move->args[arg]]);
    else
        buffer_append_int(out, move->args[arg]);
}

void story_write_move(const struct game *game, const struct move *move, struct buffer *out) {
    const struct move_type *type = &game->moves[move->type];
    buffer_append_text(out, type->name);
    bool opened = false;
    for (int i = 0; i < MOVE_MAX_FIELDS && type->fields[i].name; i++) {
        const struct move_field *field = &type->fields[i];
        if (move->args[i] == MOVE_ABSENT)
            continue;
        buffer_printf(out, "%s %s = %s", opened ? "," : " {", field->name,
                      field->list_max ? "{ " : "");
        opened = true;
        write_value(field, move, i, out);
        for (int arg = i + 1; field->list_max && arg < move->arg_count; arg++) {
            buffer_append_text(out, ", ");
            write_value(field, move, arg, out);
        }
        buffer_append_text(out, field->list_max ? " }" : "");
    }
    buffer_append_text(out, opened ? " }" : "");
}

static void write_setup(const json_t *line, struct buffer *out) {
    int seats = (int)json_int_at(line, "seats");
    const json_t *options = json_object_get(line, "options");
    struct buffer text = {0};
    json_write_value(&text, NULL, options);
    buffer_printf(out, "setup for %d %s", seats, seats == 1 ? "seat" : "seats");
    if (json_object_size(options) > 0)
        buffer_printf(out, ", with the options %s", buffer_text(&text));
    if (json_int_at(line, "first"))
        buffer_printf(out, ", and first = %d", (int)json_int_at(line, "first"));
    buffer_free(&text);
}

static void write_step(const struct game *game, const json_t *line, struct buffer *out) {
    struct journal_row row;
    if (!journal_read_row(game, line, &row)) {
        json_write_value(out, NULL, line);
    } else if (row.time_only) {
        buffer_append_text(out, "the timer runs out");
    } else if (row.input.kind == INPUT_MOVE) {
        buffer_printf(out, "seat %d: ", row.input.seat);
        story_write_move(game, row.input.move, out);
    } else if (row.input.kind == INPUT_LEAVE) {
        buffer_printf(out, "seat %d leaves", row.input.seat);
    } else {
        buffer_append_text(out, "the server restarts");
    }
}

void story_print(const struct game *game, const struct buffer *journal, FILE *out) {
    int steps = -1;
    for (size_t i = 0; i < journal->length; i++)
        steps += journal->data[i] == '\n';
    const char *start = journal->data, *end = start + journal->length;
    for (int step = 0; step <= steps; step++) {
        const char *newline = memchr(start, '\n', (size_t)(end - start));
        if (step == 1 && steps > STEPS_TOLD)
            fprintf(out, "        (%d steps are left out)\n", steps - STEPS_TOLD);
        if (step == 0 || step > steps - STEPS_TOLD) {
            json_t *line = json_loadb(start, (size_t)(newline - start), 0, NULL);
            struct buffer text = {0};
            if (step == 0)
                write_setup(line, &text);
            else
                write_step(game, line, &text);
            fprintf(out, "%6d  %s\n", step, buffer_text(&text));
            buffer_free(&text);
            json_decref(line);
        }
        start = newline + 1;
    }
}
