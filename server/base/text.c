#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <utf8proc.h>

enum {
    ZERO_WIDTH_NON_JOINER = 0x200C,
    ZERO_WIDTH_JOINER = 0x200D,
    BRAILLE_BLANK = 0x2800,
    FIRST_FLAG_TAG = 0xE0020,
    LAST_FLAG_TAG = 0xE007F,
    MAX_MARKS_COMPOSED = 3, /* Into one letter, as in U+1F82. */
    MAX_DECOMPOSED = 18,    /* From one character, U+FDFA. */
    MAX_FOLDED_MARKS = 512
};

enum character_kind { VISIBLE, SPACE, MODIFIER, DROPPED };

static enum character_kind classify(utf8proc_int32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property(character);
    switch (property->category) {
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return SPACE;
    case UTF8PROC_CATEGORY_CC:
        return character < 0x80 && isspace(character) ? SPACE : DROPPED;
    case UTF8PROC_CATEGORY_CF:
        /* Emoji and Persian need the joiners; the flags of Scotland and Wales need the tags. */
        return character == ZERO_WIDTH_JOINER || character == ZERO_WIDTH_NON_JOINER ||
                       (character >= FIRST_FLAG_TAG && character <= LAST_FLAG_TAG)
                   ? MODIFIER
                   : DROPPED;
    case UTF8PROC_CATEGORY_MN:
        return property->ignorable ? MODIFIER : VISIBLE;
    default:
        return character == BRAILLE_BLANK ? SPACE : property->ignorable ? DROPPED : VISIBLE;
    }
}

static utf8proc_ssize_t next_character(const char *text, utf8proc_int32_t *character) {
    return utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4),
                            character);
}

bool text_keep_visible(const char *text, struct buffer *kept) {
    bool space_due = false;
    while (*text) {
        utf8proc_int32_t character;
        utf8proc_ssize_t width = next_character(text, &character);
        if (width <= 0)
            return false;
        enum character_kind kind = classify(character);
        if (kind == SPACE) {
            space_due = kept->length > 0;
        } else if (kind == VISIBLE || (kind == MODIFIER && kept->length && !space_due)) {
            if (space_due)
                buffer_append_char(kept, ' ');
            space_due = false;
            buffer_append(kept, text, (size_t)width);
        }
        text += width;
    }
    return true;
}

/* Normalising is quadratic in a run of combining marks, so those that are sure to be left over are
 * counted first. `options` says how the text is going to be decomposed. */
static bool has_more_marks(const char *text, int most, utf8proc_option_t options) {
    int run = 0;
    utf8proc_int32_t character, parts[MAX_DECOMPOSED];
    for (utf8proc_ssize_t width; most >= 0 && (width = next_character(text, &character)) > 0;
         text += width) {
        utf8proc_ssize_t count = utf8proc_decompose_char(character, parts, MAX_DECOMPOSED,
                                                         UTF8PROC_DECOMPOSE | options, NULL);
        for (int i = 0; i < count && i < MAX_DECOMPOSED; i++) {
            run = utf8proc_get_property(parts[i])->combining_class ? run + 1 : 0;
            most -= run > MAX_MARKS_COMPOSED;
        }
    }
    return most < 0;
}

char *text_normalised(const char *text, int max_characters) {
    if (has_more_marks(text, max_characters, 0))
        return NULL;
    return (char *)utf8proc_NFC((const utf8proc_uint8_t *)text);
}

char *text_folded(const char *text) {
    struct buffer kept = {0};
    utf8proc_uint8_t *folded =
        text_keep_visible(text, &kept) &&
                !has_more_marks(buffer_text(&kept), MAX_FOLDED_MARKS,
                                UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE)
            ? utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)buffer_text(&kept))
            : NULL;
    buffer_free(&kept);
    return (char *)folded;
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

size_t text_count_characters(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += !continues_character(*text);
    return count;
}

static const char *skip_spaces(const char *text) {
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

int text_line_at(const char *text, const char *at) {
    int line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

int text_find_bad_line(const char *text, size_t length) {
    for (size_t at = 0; at < length;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t bytes = utf8proc_iterate((const utf8proc_uint8_t *)text + at,
                                                  (utf8proc_ssize_t)(length - at), &character);
        if (bytes <= 0 || character == 0)
            return text_line_at(text, text + at);
        at += (size_t)bytes;
    }
    return 0;
}

bool text_is_blank(const char *text) {
    return *skip_spaces(text) == '\0';
}

bool text_is_word(const char *text, const char *word) {
    text = skip_spaces(text);
    size_t length = strlen(word);
    return strncasecmp(text, word, length) == 0 && text_is_blank(text + length);
}

void text_copy(char *out, size_t size, const char *text) {
    size_t length = strnlen(text, size - 1);
    while (length > 0 && continues_character(text[length]))
        length--;
    memmove(out, text, length);
    out[length] = '\0';
}

void text_make_printable(char *text) {
    while (*text) {
        utf8proc_int32_t character;
        utf8proc_ssize_t width = next_character(text, &character);
        if (width <= 0) {
            *text++ = '?';
            continue;
        }
        enum character_kind kind = classify(character);
        if (kind == DROPPED || (kind == SPACE && character != ' '))
            memset(text, '?', (size_t)width);
        text += width;
    }
}
