#include "base/names.h"

#include "base/embedded.h"
#include "base/json_read.h"

#include <sodium.h>
#include <stdlib.h>
#include <utf8proc.h>

/* Far more than a name's characters, which decompose into at most 18 each. */
enum { MAX_CHARACTERS = 1024, MAX_DECOMPOSED = 18, ASCII_END = 0x80 };

typedef utf8proc_int32_t character;

struct spelling {
    int length;
    character at[MAX_CHARACTERS];
};

static bool is_between(character c, character first, character last) {
    return c >= first && c <= last;
}

/* utf8proc's own property leaves out the default-ignorables that are not assigned yet. */
static bool is_ignorable(character c) {
    return c >= ASCII_END && (utf8proc_get_property(c)->ignorable || c == 0x2065 ||
                              is_between(c, 0xFFF0, 0xFFF8) || is_between(c, 0xE0000, 0xE0FFF));
}

/* Besides the space, these are symbols and letters to Unicode, but draw nothing: a Braille blank,
 * the object replacement, two Egyptian blanks, a Khitan filler and a null notehead. */
static bool is_blank(character c) {
    return c == ' ' || c == 0x2800 || c == 0xFFFC || c == 0x13441 || c == 0x13442 || c == 0x16FE4 ||
           c == 0x1D159;
}

static bool is_mark(character c) {
    utf8proc_category_t category = utf8proc_category(c);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

/* 0 at the end of the text. */
static character take_character(const char **text) {
    character c;
    utf8proc_ssize_t width = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &c);
    if (width <= 0 || !c)
        return 0;
    *text += width;
    return c;
}

static bool can_be_seen(const char *name) {
    for (character c; (c = take_character(&name));)
        if (!is_ignorable(c) && !is_blank(c) && !is_mark(c))
            return true;
    return false;
}

bool name_read(const json_t *request, struct player *player, struct refusal *why) {
    const char *typed = "";
    if (!json_read_text(request, "name", REQUIRED, &typed, why) ||
        !text_clean(typed, "name", NAME_MAX_CHARACTERS, player->name, why))
        return false;
    if (!can_be_seen(player->name))
        return refuse(why, "empty_field", "name", "\"name\" needs a character that can be seen");
    if (strcmp(player->name, ".") == 0 || strcmp(player->name, "..") == 0)
        return refuse(why, "bad_field", "name",
                      "\"name\" cannot be \".\" or \"..\", which a web address cannot hold");
    return true;
}

static int combining_class(character c) {
    return c < ASCII_END ? 0 : utf8proc_get_property(c)->combining_class;
}

/* Keeps marks in their canonical order, and leaves out what does not show. */
static void append(struct spelling *out, character c) {
    if (is_blank(c))
        c = ' ';
    if (out->length == MAX_CHARACTERS || is_ignorable(c) ||
        (c == ' ' && (!out->length || out->at[out->length - 1] == ' ')))
        return;
    int place = out->length++, class = combining_class(c);
    for (; class && place > 0 && combining_class(out->at[place - 1]) > class; place--)
        out->at[place] = out->at[place - 1];
    out->at[place] = c;
}

static void append_decomposed(struct spelling *out, character c, utf8proc_option_t options) {
    if (c < ASCII_END) {
        append(out, options & UTF8PROC_CASEFOLD && is_between(c, 'A', 'Z') ? c - 'A' + 'a' : c);
        return;
    }
    character parts[MAX_DECOMPOSED];
    utf8proc_ssize_t count =
        utf8proc_decompose_char(c, parts, MAX_DECOMPOSED, UTF8PROC_DECOMPOSE | options, NULL);
    for (int i = 0; i < count && i < MAX_DECOMPOSED; i++)
        append(out, parts[i]);
}

static void append_text(struct spelling *out, const char *text, utf8proc_option_t options) {
    for (character c; (c = take_character(&text));)
        append_decomposed(out, c, options);
}

static void decompose(const struct spelling *in, utf8proc_option_t options, struct spelling *out) {
    out->length = 0;
    for (int i = 0; i < in->length; i++)
        append_decomposed(out, in->at[i], options);
}

static int compare_to_row(const void *c, const void *row) {
    return *(const character *)c - ((const struct embedded_confusable *)row)->character;
}

static const char *find_prototype(character c) {
    const struct embedded_confusable *row = embedded_confusables;
    if (c < ASCII_END) {
        /* The table begins with its few ASCII characters. */
        while (row->character < c)
            row++;
    } else {
        row = bsearch(&c, row, embedded_confusable_count, sizeof *row, compare_to_row);
    }
    return row && row->character == c ? row->prototype : NULL;
}

/* A vowel after its consonant, or a final after its vowel. The standard takes a final for the next
 * syllable's initial, and so 옵바 for 오빠, which no reader does. */
static bool continues_syllable(character before, character c) {
    return (is_between(before, 0x1100, 0x1112) && is_between(c, 0x1161, 0x1175)) ||
           (is_between(before, 0x1161, 0x1175) && is_between(c, 0x11A8, 0x11C2));
}

static void take_prototypes(const struct spelling *in, struct spelling *out) {
    out->length = 0;
    for (int i = 0; i < in->length; i++) {
        bool in_syllable = i > 0 && continues_syllable(in->at[i - 1], in->at[i]);
        const char *prototype = in_syllable ? NULL : find_prototype(in->at[i]);
        if (prototype)
            append_text(out, prototype, 0);
        else
            append(out, in->at[i]);
    }
}

/* The standard's skeleton comes first, since folding turns some look-alikes into letters that are
 * none: the lunate sigma, which is drawn as "c", into "ς". */
static void make_skeleton(struct spelling *spelling, utf8proc_option_t folding) {
    struct spelling other;
    take_prototypes(spelling, &other);
    decompose(&other, folding, spelling);
    take_prototypes(spelling, &other);
    decompose(&other, 0, spelling);
}

static uint64_t hash(const struct spelling *spelling, enum name_case letter_case) {
    utf8proc_uint8_t text[4 * MAX_CHARACTERS], digest[crypto_shorthash_BYTES];
    const uint8_t key[crypto_shorthash_KEYBYTES] = {(uint8_t)letter_case};
    size_t length = 0;
    for (int i = 0; i < spelling->length; i++)
        length += (size_t)utf8proc_encode_char(spelling->at[i], text + length);
    length -= length > 0 && text[length - 1] == ' ';
    crypto_shorthash(digest, text, length, key);
    uint64_t number = 0;
    for (size_t i = 0; i < sizeof digest; i++)
        number = number << 8 | digest[i];
    return number;
}

uint64_t name_likeness(const char *name) {
    struct spelling spelling;
    spelling.length = 0;
    append_text(&spelling, name, 0);
    make_skeleton(&spelling, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
    for (int i = 0; i < spelling.length; i++)
        if (spelling.at[i] == 'i')
            spelling.at[i] = 'l';
    return hash(&spelling, NAME_CASE_COUNT);
}

uint64_t name_look(const char *name, enum name_case letter_case) {
    struct spelling spelling;
    spelling.length = 0;
    append_text(&spelling, name,
                letter_case == NAME_AS_WRITTEN ? 0 : UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
    for (int i = 0; letter_case == NAME_IN_UPPER_CASE && i < spelling.length; i++)
        spelling.at[i] = utf8proc_toupper(spelling.at[i]);
    make_skeleton(&spelling, UTF8PROC_COMPAT);
    return hash(&spelling, letter_case);
}
