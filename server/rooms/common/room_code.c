#include "rooms/common/room_code.h"

#include "base/json_read.h"
#include "base/table_code.h"

#include <ctype.h>
#include <stdlib.h>

enum { TYPED_CODE_MAX_BYTES = 64 };

_Static_assert((int)TABLE_CODE_SIZE == (int)ROOM_CODE_SIZE, "a table is a room");

void room_code_generate(struct rng *rng, char near, char code[ROOM_CODE_SIZE]) {
    do {
        for (int i = 0; i < ROOM_CODE_SIZE - 1; i++)
            code[i] = CODE_ALPHABET[rng_below(rng, sizeof CODE_ALPHABET - 1)];
    } while (code[0] == TABLE_CODE_INITIAL);
    if (near && near != TABLE_CODE_INITIAL && strchr(CODE_ALPHABET, near))
        code[0] = near;
    code[ROOM_CODE_SIZE - 1] = '\0';
}

static bool is_letter_or_digit(char byte) {
    return (unsigned char)byte < 0x80 && isalnum((unsigned char)byte);
}

bool hub_parse_code(const char *text, char code[ROOM_CODE_SIZE]) {
    /* Folding also turns the full-width letters of an East Asian keyboard into plain ones. */
    char *folded = strlen(text) <= TYPED_CODE_MAX_BYTES ? text_folded(text) : NULL;
    bool valid = folded;
    int length = 0;
    for (const char *at = folded; valid && *at; at++) {
        /* What stands round a code in a sentence: a full stop, brackets, a Korean particle. */
        bool is_outside = length == 0 || length == ROOM_CODE_SIZE - 1;
        if (*at == ' ' || *at == '-' || (is_outside && !is_letter_or_digit(*at)))
            continue;
        int letter = toupper((unsigned char)*at);
        valid = length < ROOM_CODE_SIZE - 1 && strchr(CODE_ALPHABET, letter);
        if (valid)
            code[length++] = (char)letter;
    }
    code[length] = '\0';
    free(folded);
    return valid && length == ROOM_CODE_SIZE - 1;
}

bool room_code_read(const json_t *message, char code[ROOM_CODE_SIZE], struct refusal *why) {
    const char *text = "";
    return json_read_text(message, "room", REQUIRED, &text, why) &&
           (hub_parse_code(text, code) ||
            refuse(why, "no_such_room", "room",
                   "no such \"room\": a code has %d letters and digits, and no 0, 1, I, L, O or U",
                   ROOM_CODE_SIZE - 1));
}
