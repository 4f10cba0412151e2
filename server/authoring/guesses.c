#include "authoring/guesses.h"

#include "base/alloc.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_TO_TRY = 5000, LONGEST_HINT = 200 };

static void add_word(struct hints *hints, const char *word, size_t length) {
    if (length == 0 || length > LONGEST_HINT)
        return;
    buffer_append(&hints->starts, &hints->words.length, sizeof hints->words.length);
    buffer_append(&hints->words, word, length);
    buffer_append_char(&hints->words, '\0');
}

static void add_phrase(struct hints *hints, const char *phrase, size_t length) {
    add_word(hints, phrase, length);
    for (size_t start = 0, end = 0; end <= length; end++) {
        if (end < length && !strchr(" ,\r\n\t", phrase[end]))
            continue;
        if (end - start < length)
            add_word(hints, phrase + start, end - start);
        start = end + 1;
    }
}

/* Where the string that opens here closes, or NULL. In JSON, "[[" opens a list of lists. */
static const char *find_close(const char *open) {
    if (open[0] == '[' && open[1] == '[' && !strchr("\"[]{-0123456789", open[2]))
        return strstr(open, "]]");
    if (*open != '"' && *open != '\'')
        return NULL;
    const char *close = open + 1 + strcspn(open + 1, *open == '"' ? "\"\n" : "'\n");
    return *close == *open ? close : NULL;
}

void hints_gather(struct hints *hints, const char *text) {
    while (*text) {
        const char *close = find_close(text);
        if (close) {
            text += *text == '[' ? 2 : 1;
            add_phrase(hints, text, (size_t)(close - text));
            text = close + 1;
        } else if (isdigit((unsigned char)text[*text == '-'])) {
            char *end;
            int32_t number = (int32_t)strtoll(text, &end, 10);
            buffer_append(&hints->numbers, &number, sizeof number);
            text = end;
        } else {
            text++;
        }
    }
}

void hints_free(struct hints *hints) {
    buffer_free(&hints->words);
    buffer_free(&hints->starts);
    buffer_free(&hints->numbers);
}

/* Copies one of the items in `list` at random. False if it has none. */
static bool pick(const struct buffer *list, struct rng *rng, void *item, size_t size) {
    if (list->length > 0)
        memcpy(item, list->data + size * rng_below(rng, (uint32_t)(list->length / size)), size);
    return list->length > 0;
}

static int64_t count_values(const struct move_field *field) {
    int64_t count = 0;
    while (field->choices && field->choices[count])
        count++;
    return field->choices ? count : (int64_t)field->max - field->min + 1;
}

static int32_t nth_value(const struct move_field *field, int64_t index) {
    return (int32_t)(field->choices ? index : field->min + index);
}

static int32_t guess_value(const struct move_field *field, const struct hints *hints,
                           struct rng *rng) {
    int64_t count = count_values(field), index = rng_next(rng) % count;
    int32_t hint = 0;
    switch (field->choices ? -1 : (int)rng_below(rng, count > 50 ? 6 : 30)) {
    case 0:
        return rng_below(rng, 2) ? field->min : field->max;
    case 1:
        return nth_value(field, index % 12);
    case 2:
    case 3:
        if (pick(&hints->numbers, rng, &hint, sizeof hint)) {
            int64_t near = (int64_t)hint + (rng_below(rng, 2) ? 0 : (int)rng_below(rng, 3) - 1);
            index = near >= field->min && near <= field->max ? near - field->min : index;
        }
        return nth_value(field, index);
    default:
        return nth_value(field, index);
    }
}

/* Such text as people type, with the characters that trip a pattern or a count of bytes. */
static void make_up_text(int most, struct rng *rng, struct buffer *out) {
    static const char *const odd[] = {"가", "말", "é", "😀", "%", "(", "[", ".",
                                      "\\", "\"", "<", " ", "A", "0", "7", "-"};
    uint32_t kind = rng_below(rng, 8);
    int length = kind == 0 ? most : 1 + (int)rng_below(rng, (uint32_t)(most < 8 ? most : 8));
    for (int i = 0; i < length; i++) {
        if (kind == 1)
            buffer_append_char(out, (char)('0' + rng_below(rng, 10)));
        else if (kind == 2)
            buffer_append_text(out, odd[rng_below(rng, 2)]);
        else if (kind == 3 || kind == 4)
            buffer_append_text(out, odd[rng_below(rng, COUNT_OF(odd))]);
        else
            buffer_append_char(out, (char)('a' + rng_below(rng, 26)));
    }
}

static void guess_text(const struct game *game, int field, const struct hints *hints,
                       struct rng *rng, struct move *move) {
    struct refusal why;
    size_t start = 0;
    if (rng_below(rng, 3) && pick(&hints->starts, rng, &start, sizeof start) &&
        move_set_text(game->moves, move, field, hints->words.data + start, &why))
        return;
    struct buffer text = {0};
    do {
        text.length = 0;
        make_up_text(game->moves[move->type].fields[field].text_max, rng, &text);
    } while (!move_set_text(game->moves, move, field, buffer_text(&text), &why));
    buffer_free(&text);
}

static void guess_list(const struct move_field *field, const struct hints *hints, struct rng *rng,
                       struct move *move) {
    int first = move->arg_count - 1;
    int most = field->list_max < MOVE_MAX_ARGS - first ? field->list_max : MOVE_MAX_ARGS - first;
    int length = 1 + (int)rng_below(rng, (uint32_t)(most > 3 && rng_below(rng, 2) ? 3 : most));
    for (int i = 0; i < length; i++)
        move->args[first + i] = guess_value(field, hints, rng);
    move->arg_count = first + length;
}

void guesses_make(const struct game *game, int type, const struct hints *hints, struct rng *rng,
                  struct move *move) {
    int count = move_count_fields(&game->moves[type]);
    move->type = type;
    move->arg_count = count;
    for (int i = 0; i < count; i++) {
        const struct move_field *field = &game->moves[type].fields[i];
        if (field->list_max)
            guess_list(field, hints, rng, move);
        else if (field->optional && rng_below(rng, 3) == 0)
            move->args[i] = MOVE_ABSENT;
        else if (field->text_max)
            guess_text(game, i, hints, rng, move);
        else
            move->args[i] = guess_value(field, hints, rng);
    }
}

int guesses_count(const struct move_type *type) {
    int64_t count = 1;
    for (int i = 0; i < move_count_fields(type); i++) {
        const struct move_field *field = &type->fields[i];
        count *= count_values(field) + field->optional;
        if (field->text_max || field->list_max || count > MOST_TO_TRY)
            return 0;
    }
    return (int)count;
}

void guesses_make_nth(const struct game *game, int type, int index, struct move *move) {
    move->type = type;
    move->arg_count = move_count_fields(&game->moves[type]);
    for (int i = 0; i < move->arg_count; i++) {
        const struct move_field *field = &game->moves[type].fields[i];
        int values = (int)count_values(field), digit = index % (values + field->optional);
        move->args[i] = digit == values ? MOVE_ABSENT : nth_value(field, digit);
        index /= values + field->optional;
    }
}
