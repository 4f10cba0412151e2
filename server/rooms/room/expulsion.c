#include "rooms/room/expulsion.h"

#include "base/json_read.h"
#include "rooms/play/results.h"
#include "rooms/room/chat.h"
#include "rooms/room/keeping.h"
#include "rooms/room/people.h"
#include "rooms/room/presence.h"

void expulsion_of_banned(struct person *person) {
    struct room *room = person->room;
    chat_erase(room, person->player->id);
    if (person == room->namesake) {
        room_set_title(room, "");
        room->namesake = NULL;
        room_mark(room, CHANGE_ROOM);
    }
    person->banned = true;
    if (room->owner == person && !room->keeping)
        room->owner = NULL;
    room_mark(room, CHANGE_PEOPLE);
    if (person->member && !person->member->covered)
        presence_leave(person->member);
}

void expulsion_of_deleted(struct person *person) {
    struct room *room = person->room;
    struct identity *nameless = identity_of_deleted(person->player->id);
    person->twin = 0;
    people_assign(person, nameless);
    if (room->play.over) {
        results_rename(&room->play, nameless);
        room_mark(room, CHANGE_ROOM);
    }
    identity_release(nameless);
    if (room->owner == person)
        keeping_end(room);
    expulsion_of_banned(person);
    if (!person->member)
        people_remove(person);
}

static bool is_bot(const struct person *person) {
    return person->member && person->member->is_bot;
}

json_t *expulsion_list_ids(const struct room *room) {
    json_t *ids = json_array();
    FOR_EACH_PERSON(person, room)
        if (!is_bot(person))
            json_array_append_new(ids, json_string(person->player->id));
    return ids;
}

/* A kept room shows people who are not there, and who may have been renamed long ago. */
static void restore_name(struct person *person, const json_t *stored) {
    struct identity *player = identity_from_json(stored);
    if (person->player->name[0])
        people_identify(person, player);
    else
        people_assign(person, player);
    identity_release(player);
}

void expulsion_check(struct room *room, const json_t *players) {
    struct map found = {0};
    size_t index;
    json_t *player;
    json_array_foreach(players, index, player)
        map_add_text(&found, json_text_at(player, "id"), player);
    /* First a list, since an expulsion may end the match, which reorders the people. */
    struct buffer gone = {0};
    FOR_EACH_PERSON(person, room) {
        player = map_get_text(&found, person->player->id);
        if (!is_bot(person) && (!player || json_bool_at(player, "banned")))
            buffer_append(&gone, &person, sizeof(void *));
        else if (player && (!person->player->name[0] || (room->keeping && !person->member)))
            restore_name(person, player);
    }
    for (size_t at = 0; at < gone.length; at += sizeof(void *)) {
        struct person *person;
        memcpy(&person, gone.data + at, sizeof(void *));
        if (map_get_text(&found, person->player->id))
            expulsion_of_banned(person);
        else
            expulsion_of_deleted(person);
    }
    buffer_free(&gone);
    map_free(&found, NULL);
}
