#include "rooms/access.h"

#include "base/json_read.h"
#include "rooms/members.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>

enum { PASSWORD_MAX_CHARACTERS = 128, TYPED_CODE_MAX_BYTES = 64 };

/* No 0, 1, I, L or O, which people misread, and no U, so that it spells less. */
static const char code_alphabet[] = "23456789ABCDEFGHJKMNPQRSTVWXYZ";

void access_generate_code(struct rng *rng, char code[ROOM_CODE_SIZE]) {
    for (int i = 0; i < ROOM_CODE_SIZE - 1; i++)
        code[i] = code_alphabet[rng_below(rng, sizeof code_alphabet - 1)];
    code[ROOM_CODE_SIZE - 1] = '\0';
}

bool hub_parse_code(const char *text, char code[ROOM_CODE_SIZE]) {
    /* Folding also turns the full-width letters of an East Asian keyboard into plain ones. */
    char *folded = strlen(text) <= TYPED_CODE_MAX_BYTES ? text_folded(text) : NULL;
    bool valid = folded;
    int length = 0;
    for (const char *at = folded; valid && *at; at++) {
        if (*at == ' ' || *at == '-')
            continue;
        int letter = toupper((unsigned char)*at);
        valid = length < ROOM_CODE_SIZE - 1 && strchr(code_alphabet, letter);
        if (valid)
            code[length++] = (char)letter;
    }
    code[length] = '\0';
    free(folded);
    return valid && length == ROOM_CODE_SIZE - 1;
}

bool access_read_code(const json_t *message, char code[ROOM_CODE_SIZE], struct refusal *why) {
    const char *text = "";
    return json_read_text(message, "room", REQUIRED, &text, why) &&
           (hub_parse_code(text, code) ||
            refuse(why, "no_such_room", "room",
                   "no such \"room\": a code has %d letters and digits, and no 0, 1, I, L, O or U",
                   ROOM_CODE_SIZE - 1));
}

/* A room's password is a word passed among friends, so a salted fast hash does; guesses are limited
 * by address. It is cleaned like a name, since it is typed from a chat message. */
static bool hash_password(const char *salt, const char *password, char hash[TOKEN_HASH_SIZE],
                          struct refusal *why) {
    char salted[ID_SIZE + TEXT_SIZE(PASSWORD_MAX_CHARACTERS)];
    text_copy(salted, ID_SIZE, salt);
    if (!text_clean(password, "password", PASSWORD_MAX_CHARACTERS, salted + strlen(salted), why))
        return false;
    token_hash(salted, hash);
    return true;
}

bool access_edit(struct room *room, const json_t *message, const struct identity *owner,
                 struct refusal *why) {
    const char *title = room->title, *password = NULL;
    bool is_private = room->is_private;
    if (!json_read_text(message, "title", OPTIONAL, &title, why) ||
        !json_read_text(message, "password", OPTIONAL, &password, why) ||
        !json_read_bool(message, "private", OPTIONAL, &is_private, why))
        return false;
    char clean_title[TEXT_SIZE(TITLE_MAX_CHARACTERS)], salt[ID_SIZE], hash[TOKEN_HASH_SIZE] = "";
    id_generate(&room->hub->rng, salt);
    if (!text_clean(text_is_blank(title) ? owner->name : title, "title", TITLE_MAX_CHARACTERS,
                    clean_title, why) ||
        (password && *password && !hash_password(salt, password, hash, why)))
        return false;
    room_set_title(room, clean_title);
    room->is_private = is_private;
    if (password)
        room_set_password(room, salt, hash);
    return true;
}

static bool check_password(const struct room *room, const char *password, struct refusal *why) {
    if (!room->password)
        return true;
    if (!password || !*password)
        return refuse(why, "password_needed", "password", "this room needs a \"password\"");
    char hash[TOKEN_HASH_SIZE];
    return (hash_password(room->password->salt, password, hash, why) &&
            sodium_memcmp(hash, room->password->hash, sizeof hash) == 0) ||
           refuse(why, "wrong_password", "password", "that is not this room's \"password\"");
}

/* Someone whose seat was freed while they were away is still one of the party. */
static bool had_seat(const struct room *room, const struct identity *player) {
    for (int seat = 0; seat < room->lineup_count; seat++)
        if (strcmp(room->lineup[seat].player->id, player->id) == 0)
            return true;
    return false;
}

bool access_check(const struct room *room, const struct identity *player, const char *password,
                  struct refusal *why) {
    if (id_list_has(room->kicked, player->id))
        return refuse(why, "kicked", "room", "the host removed you from this room");
    if (members_find(room, player->id))
        return true;
    if (room->match ? room->match->terms.daily : room->plan.terms.daily && room->host)
        return refuse(why, "no_spectators", "room", "the daily board is played alone");
    if (room->locked && !had_seat(room, player))
        return refuse(why, "room_locked", "room", "this room is locked");
    if (room->member_count >= ROOM_MAX_MEMBERS)
        return refuse_past(why, ROOM_MAX_MEMBERS, "room_full", "room",
                           "this room holds at most %d people", ROOM_MAX_MEMBERS);
    return check_password(room, password, why);
}
