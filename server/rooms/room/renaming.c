#include "rooms/room/renaming.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "rooms/play/results.h"
#include "rooms/room/chat.h"
#include "rooms/room/people.h"

/* Through the chat's stored form. Those in the room get it anew with their next snapshot. */
static void rename_in_chat(const struct person *speaker) {
    struct room *room = speaker->room;
    struct buffer text = {0};
    json_write_object(&text, NULL);
    chat_write(room, &text);
    json_end_object(&text);
    json_t *saved = json_loadb(text.data, text.length, 0, NULL);
    const json_t *lines = json_object_get(saved, "chat");
    buffer_free(&text);
    bool has_spoken = false;
    for (size_t i = 0; i < json_array_size(lines); i++) {
        json_t *player = json_object_get(json_array_get(lines, i), "player");
        if (strcmp(json_text_at(player, "id"), speaker->player->id) != 0)
            continue;
        json_object_set_new(player, "name", json_string(speaker->player->name));
        json_object_set_new(player, "twin", json_integer(speaker->twin));
        has_spoken = true;
    }
    if (has_spoken) {
        chat_clear(room);
        chat_read(room, lines);
        FOR_EACH_LISTENER(listener, &room->channel)
            listener->wants_chat = true;
    }
    json_decref(saved);
}

void renaming_apply(struct person *person, struct identity *renamed) {
    struct room *room = person->room;
    if (strcmp(person->player->name, renamed->name) == 0)
        return;
    /* A mute holds a name still only against its bearer. */
    bool muted = person->muted;
    person->muted = false;
    people_identify(person, renamed);
    person->muted = muted;
    if (person == room->namesake)
        room_set_title(room, renamed->name);
    if (room->play.over)
        results_rename(&room->play, renamed);
    rename_in_chat(person);
    room_mark(room, CHANGE_PEOPLE);
    room_mark(room, CHANGE_ROOM);
}

void renaming_check(struct room *room, const json_t *players) {
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        struct person *person = people_find(room, json_text_at(player, "id"));
        if (!person || !json_bool_at(player, "renamed"))
            continue;
        struct identity *renamed = identity_from_json(player);
        renaming_apply(person, renamed);
        identity_release(renamed);
    }
}
