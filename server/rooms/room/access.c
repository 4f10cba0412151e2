#include "rooms/room/access.h"

#include "base/json_read.h"
#include "rooms/room/keeping.h"
#include "rooms/room/people.h"
#include "rooms/room/programs.h"

#include <sodium.h>

enum { PASSWORD_MAX_CHARACTERS = 128 };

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

static bool check_may_keep(const struct room *room, const struct identity *host,
                           struct refusal *why) {
    if (host->guest)
        return refuse(why, "account_needed", "keep", "only an account can keep a room: sign up");
    return keeping_check_game(&room->next.terms, why) &&
           (!room->play.match || keeping_check_game(&room->play.match->terms, why));
}

bool access_read_edit(const struct room *room, const json_t *message, const struct identity *host,
                      struct room_edit *edit, struct refusal *why) {
    const char *title = room->title, *password = NULL;
    *edit = (struct room_edit){.is_private = room->is_private, .keep = room->keeping};
    if (!json_read_text(message, "title", OPTIONAL, &title, why) ||
        !json_read_text(message, "password", OPTIONAL, &password, why) ||
        !json_read_bool(message, "private", OPTIONAL, &edit->is_private, why) ||
        !json_read_bool(message, "keep", OPTIONAL, &edit->keep, why))
        return false;
    edit->sets_password = password;
    id_generate(&room->hub->rng, edit->password.salt);
    return text_clean(text_is_blank(title) ? host->name : title, "title", TITLE_MAX_CHARACTERS,
                      edit->title, why) &&
           (!password || !*password ||
            hash_password(edit->password.salt, password, edit->password.hash, why)) &&
           (!edit->keep || room->keeping || check_may_keep(room, host, why));
}

void access_apply_edit(struct room *room, const struct room_edit *edit) {
    room_set_title(room, edit->title);
    room->is_private = edit->is_private;
    if (edit->sets_password)
        room_set_password(room, edit->password.salt, edit->password.hash);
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

bool access_check(const struct room *room, const struct identity *player, const char *password,
                  struct refusal *why) {
    const struct person *known = people_find(room, player->id);
    if (known && known->removed)
        return refuse(why, "kicked", "room", "the host removed you from this room");
    if (known && known->member)
        return true;
    if (room->play.match ? room->play.match->terms.daily : room->next.terms.daily && room->host)
        return refuse(why, "no_spectators", "room", "the daily board is played alone");
    /* It would start by itself, against a rival whom its people did not ask for. */
    if (room->quick && player->program && !programs_suit(room, player))
        return refuse(why, "people_only", "room", "this room waits for people, by quick play");
    if (room->locked && !known)
        return refuse(why, "room_locked", "room", "this room is locked");
    if (room->member_count >= ROOM_MAX_MEMBERS)
        return refuse_past(why, ROOM_MAX_MEMBERS, "room_full", "room",
                           "this room holds at most %d people", ROOM_MAX_MEMBERS);
    return known || check_password(room, password, why);
}
