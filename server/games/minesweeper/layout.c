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

static bool unpack(const json_t *layout, int cells, uint8_t bits[MOST_BYTES]) {
    const char *text = json_text_at(layout, "bitmap");
    size_t size = 0;
    return sodium_base642bin(bits, MOST_BYTES, text, strlen(text), NULL, &size, NULL, BASE64) ==
               0 &&
           size == bytes_for(cells);
}

static bool has_mine(const uint8_t *bits, int cell) {
    return bits[cell / 8] >> cell % 8 & 1;
}

static bool read_packed(struct field *field, const json_t *layout, struct refusal *why) {
    uint8_t bits[MOST_BYTES];
    if (!unpack(layout, field->cells, bits))
        return refuse(why, "bad_field", "layout", "\"layout\" must be an array of [x, y]");
    int mines = 0;
    for (int cell = 0; cell < field->cells; cell++)
        mines += field->mined[cell] = has_mine(bits, cell);
    field->mines = mines;
    return true;
}

static bool read_list(struct field *field, const json_t *layout, struct refusal *why) {
    size_t count = json_array_size(layout);
    for (size_t i = 0; i < count; i++) {
        const json_t *pair = json_array_get(layout, i);
        int64_t x, y;
        if (json_array_size(pair) != 2 ||
            !json_check_int(json_array_get(pair, 0), "x", 0, field->width - 1, &x, why) ||
            !json_check_int(json_array_get(pair, 1), "y", 0, field->height - 1, &y, why))
            return refuse(why, "bad_layout", "layout",
                          "\"layout\"[%zu] must be [x, y], with x from 0 to %d and y from 0 to %d",
                          i, field->width - 1, field->height - 1);
        bool *mined = &field->mined[y * field->width + x];
        if (*mined)
            return refuse(why, "bad_layout", "layout", "\"layout\" has [%d, %d] twice", (int)x,
                          (int)y);
        *mined = true;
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

/* By hand, since every snapshot of a finished room holds it. */
static void write_list(const uint8_t *bits, int width, int height, struct buffer *out) {
    json_write_array(out, "layout");
    size_t empty_length = out->length;
    for (int y = 0; y < height; y++) {
        char *at = buffer_reserve(out, (size_t)width * sizeof "[99,99]");
        for (int x = 0; x < width; x++) {
            if (!has_mine(bits, y * width + x))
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
                  unpack(layout, width * height, bits);
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)summary, key, value) {
        if (packed && value == layout)
            write_list(bits, width, height, out);
        else
            json_write_value(out, key, value);
    }
}
