#include "api/invite_code.h"

#include "base/json_read.h"

#include <ctype.h>

enum { MAX_USES = 1000, MAX_DAYS = 365, NOTE_MAX_CHARACTERS = 60 };

void invite_code_hash(const char *typed, char hash[TOKEN_HASH_SIZE]) {
    static const char parameter[] = "invite=";
    const char *in_link = strstr(typed, parameter);
    char code[4 * SECRET_CODE_SIZE];
    text_copy(code, sizeof code, in_link ? in_link + sizeof parameter - 1 : typed);
    code[strcspn(code, "&#")] = '\0';
    secret_code_hash(code, hash);
}

void invite_code_id(const char *typed, char id[INVITE_ID_SIZE]) {
    char hash[TOKEN_HASH_SIZE];
    invite_code_hash(typed, hash);
    text_copy(id, INVITE_ID_SIZE, strlen(typed) < INVITE_ID_SIZE ? typed : hash);
    for (; *id; id++)
        *id = (char)tolower((unsigned char)*id);
}

json_t *invite_code_make(const json_t *request, char code[SECRET_CODE_SIZE], struct refusal *why) {
    int uses = 1, days = 0;
    const char *typed_note = "";
    char note[TEXT_SIZE(NOTE_MAX_CHARACTERS)] = "";
    if (!json_read_int(request, "uses", OPTIONAL, 1, MAX_USES, &uses, why) ||
        !json_read_int(request, "days", OPTIONAL, 1, MAX_DAYS, &days, why) ||
        !json_read_text(request, "note", OPTIONAL, &typed_note, why) ||
        !(text_is_blank(typed_note) ||
          text_clean(typed_note, "note", NOTE_MAX_CHARACTERS, note, why)))
        return NULL;
    char hash[TOKEN_HASH_SIZE], id[INVITE_ID_SIZE];
    secret_code_generate(code);
    invite_code_hash(code, hash);
    invite_code_id(code, id);
    return json_pack("{ss ss si so* ss*}", "id", id, "code_hash", hash, "uses", uses, "days",
                     days ? json_integer(days) : NULL, "note", note[0] ? note : NULL);
}
