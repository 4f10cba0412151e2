#include "games/minesweeper/layout.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "games/minesweeper/digits.h"

#include <sodium.h>

enum { BASE64 = sodium_base64_VARIANT_ORIGINAL_NO_PADDING, MOST_BYTES = FIELD_MAX_CELLS / 8 };

static size_t bytes_for(int cells) {
    return ((size_t)cells + 7) / 8;
}

json_t *layout_pack(const struct field *field) {
    uint8_t bits[MOST_BYTES] = {0};
    char text[sodium_base64_ENCODED_LEN(MOST_BYTES, BASE64)];
    for (int cell = 0; cell < field->cells; cell++)
        bits[cell / 8] |= (uint8_t)(field->mined[cell] << cell % 8);
    sodium_bin2base64(text, sizeof text, bits, bytes_for(field->cells), BASE64);
    return json_pack("{ss}", "bitmap", text);
}

static bool unpack(const json_t *layout, const char *key, int cells, uint8_t bits[MOST_BYTES]) {
    const char *text = json_text_at(layout, key);
    size_t size = 0;
    return sodium_base642bin(bits, MOST_BYTES, text, strlen(text), NULL, &size, NULL, BASE64) ==
               0 &&
           size == bytes_for(cells);
}

static bool has_cell(const uint8_t *bits, int cell) {
    return bits[cell / 8] >> cell % 8 & 1;
}

bool layout_is_position(const json_t *layout) {
    return json_object_get(layout, "known");
}

static bool check_position(const struct field *field, const json_t *layout, struct refusal *why) {
    uint8_t known[MOST_BYTES];
    if (!unpack(layout, "known", field->cells, known))
        return refuse(why, "bad_field", "layout",
                      "\"known\" must be %zu bytes in base64, without padding",
                      bytes_for(field->cells));
    int open = 0;
    for (int cell = 0; cell < field->cells; cell++)
        open += has_cell(known, cell) && !field->mined[cell];
    return (open > 0 && open < field->cells - field->mines) ||
           refuse(why, "bad_layout", "layout",
                  "\"known\" must hold a safe cell, and leave another to be opened");
}

static bool read_packed(struct field *field, const json_t *layout, struct refusal *why) {
    static const char *const keys[] = {"bitmap", "known", NULL};
    uint8_t bits[MOST_BYTES];
    if (!unpack(layout, "bitmap", field->cells, bits))
        return refuse(why, "bad_field", "layout",
                      "\"layout\" must be an array of [x, y], or have a \"bitmap\" of %zu bytes in "
                      "base64, without padding",
                      bytes_for(field->cells));
    int mines = 0;
    for (int cell = 0; cell < field->cells; cell++)
        mines += field->mined[cell] = has_cell(bits, cell);
    field->mines = mines;
    return json_check_keys(layout, keys, why) &&
           (!layout_is_position(layout) || check_position(field, layout, why));
}

bool layout_read_cell(const struct field *field, const json_t *pair, int *cell) {
    struct refusal why;
    int64_t x, y;
    if (json_array_size(pair) != 2 ||
        !json_check_int(json_array_get(pair, 0), "x", 0, field->width - 1, &x, &why) ||
        !json_check_int(json_array_get(pair, 1), "y", 0, field->height - 1, &y, &why))
        return false;
    *cell = (int)(y * field->width + x);
    return true;
}

static bool read_list(struct field *field, const json_t *layout, struct refusal *why) {
    size_t count = json_array_size(layout);
    for (size_t i = 0; i < count; i++) {
        int cell;
        if (!layout_read_cell(field, json_array_get(layout, i), &cell))
            return refuse(why, "bad_layout", "layout",
                          "\"layout\"[%zu] must be [x, y], with x from 0 to %d and y from 0 to %d",
                          i, field->width - 1, field->height - 1);
        if (field->mined[cell])
            return refuse(why, "bad_layout", "layout", "\"layout\" has [%d, %d] twice",
                          cell % field->width, cell / field->width);
        field->mined[cell] = true;
    }
    field->mines = (int)count;
    return true;
}

bool layout_read(struct field *field, const json_t *layout, struct refusal *why) {
    if (!(json_is_array(layout) ? read_list(field, layout, why) : read_packed(field, layout, why)))
        return false;
    return field->mines < field->cells ||
           refuse(why, "bad_layout", "layout", "\"layout\" must leave a safe cell");
}

void layout_set_position(struct player_board *board, const json_t *layout) {
    const struct field *field = board->field;
    uint8_t known[MOST_BYTES];
    unpack(layout, "known", field->cells, known);
    /* A flag may have stopped a flood in the first game, so flags fence these in too. */
    for (int cell = 0; cell < field->cells; cell++)
        if (field->mined[cell] || !has_cell(known, cell))
            player_board_mark(board, cell, SHOWN_FLAG);
    for (int cell = 0; cell < field->cells; cell++)
        player_board_click(board, cell);
    for (int cell = 0; cell < field->cells; cell++)
        if (!has_cell(known, cell))
            player_board_mark(board, cell, SHOWN_COVERED);
    player_board_forget_changes(board);
}

/* By hand, since every snapshot of a finished room holds it. */
static void write_list(const uint8_t *bits, int width, int height, struct buffer *out) {
    json_write_array(out, "layout");
    size_t empty_length = out->length;
    for (int y = 0; y < height; y++) {
        char *at = buffer_reserve(out, (size_t)width * sizeof "[99,99]");
        for (int x = 0; x < width; x++) {
            if (!has_cell(bits, y * width + x))
                continue;
            *at++ = '[';
            at = put_number(at, (unsigned)x);
            *at++ = ',';
            at = put_number(at, (unsigned)y);
            *at++ = ']';
            *at++ = ',';
        }
        out->length = (size_t)(at - out->data);
    }
    if (out->length > empty_length)
        out->length--; /* The last comma. */
    json_end_array(out);
}

void layout_write_summary(const json_t *summary, struct buffer *out) {
    uint8_t bits[MOST_BYTES];
    struct refusal why;
    int width, height;
    const json_t *layout = json_object_get(summary, "layout");
    bool packed = json_read_int(summary, "width", REQUIRED, 1, FIELD_MAX_SIDE, &width, &why) &&
                  json_read_int(summary, "height", REQUIRED, 1, FIELD_MAX_SIDE, &height, &why) &&
                  unpack(layout, "bitmap", width * height, bits);
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)summary, key, value) {
        if (packed && value == layout)
            write_list(bits, width, height, out);
        else
            json_write_value(out, key, value);
    }
}
