#include "rooms/room/people.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "base/names.h"
#include "rooms/room/chat.h"

#include <stdlib.h>

struct person *people_find(const struct room *room, const char *player_id) {
    FOR_EACH_LINK(link, room->hub, player_id, PLAYER_ROOMS) {
        struct person *person = CONTAINER_OF(link, struct person, of_player);
        if (person->room == room)
            return person;
    }
    return NULL;
}

/* With NULL, the link past the last person. */
static struct person **link_to(struct room *room, const struct person *person) {
    struct person **link = &room->people;
    while (*link != person)
        link = &(*link)->next;
    return link;
}

void people_send_to_back(struct person *person) {
    *link_to(person->room, person) = person->next;
    person->next = NULL;
    *link_to(person->room, NULL) = person;
}

void people_send_players_to_back(struct room *room) {
    struct person *players = NULL, **last_player = &players, **link = &room->people;
    while (*link) {
        struct person *person = *link;
        if (person->played) {
            person->played = false;
            *link = person->next;
            *last_player = person;
            last_player = &person->next;
        } else {
            link = &person->next;
        }
    }
    *last_player = NULL;
    *link = players;
}

void people_remove(struct person *person) {
    struct room *room = person->room;
    chat_forget(room, person->player->id);
    if (room->owner == person)
        room->owner = NULL;
    if (room->namesake == person)
        room->namesake = NULL;
    *link_to(room, person) = person->next;
    room->person_count--;
    player_index_remove(room->hub, person->player->id, PLAYER_ROOMS, &person->of_player);
    identity_release(person->player);
    free(person);
}

void people_offer_title(struct person *person) {
    struct room *room = person->room;
    if (!room->namesake && room->title[0] && strcmp(room->title, person->player->name) == 0)
        room->namesake = person;
}

/* Whatever still names someone is found through their entry, if their account is deleted. */
static bool can_be_forgotten(const struct person *person) {
    const struct room *room = person->room;
    if (person->member || person->muted || person->removed || person->reserved ||
        person == room->owner || person == room->namesake)
        return false;
    for (int seat = 0; seat < room->play.lineup_count; seat++)
        if (strcmp(room->play.lineup[seat].player->id, person->player->id) == 0)
            return false;
    return true;
}

static void forget_someone(struct room *room) {
    struct person *chosen = NULL;
    FOR_EACH_PERSON(person, room)
        if ((!chosen || (chosen->points && !person->points)) && can_be_forgotten(person))
            chosen = person;
    if (chosen)
        people_remove(chosen);
}

static void copy_to_lineup(const struct person *person) {
    struct play *play = &person->room->play;
    for (int seat = 0; person->player->name[0] && seat < play->lineup_count; seat++) {
        if (strcmp(play->lineup[seat].player->id, person->player->id) != 0)
            continue;
        identity_assign(&play->lineup[seat].player, person->player);
        play->lineup[seat].twin = person->twin;
    }
}

void people_assign(struct person *person, struct identity *player) {
    identity_assign(&person->player, player);
    person->likeness = player->name[0] ? (uint32_t)name_likeness(player->name) : 0;
    copy_to_lineup(person);
}

static void number_twin(struct person *person) {
    person->twin = 0;
    FOR_EACH_PERSON(other, person->room) {
        int after_other = other->twin ? other->twin + 1 : 2;
        if (other != person && other->likeness && other->likeness == person->likeness &&
            after_other > person->twin)
            person->twin = after_other;
    }
    copy_to_lineup(person);
}

struct person *people_add_first(struct room *room, struct identity *player) {
    struct person *person = alloc_zeroed(1, sizeof *person);
    *person = (struct person){.next = room->people, .room = room};
    room->people = person;
    room->person_count++;
    player_index_add(room->hub, player->id, PLAYER_ROOMS, &person->of_player);
    people_assign(person, player);
    return person;
}

struct person *people_add(struct room *room, struct identity *player) {
    if (room->person_count >= ROOM_MAX_PEOPLE)
        forget_someone(room);
    struct person *person = people_add_first(room, player);
    people_send_to_back(person);
    number_twin(person);
    return person;
}

void people_identify(struct person *person, struct identity *player) {
    uint32_t likeness_before = person->likeness;
    if (person->muted && person->player->name[0]) {
        struct identity *unchanged = identity_renamed(player, person->player->name);
        people_assign(person, unchanged);
        identity_release(unchanged);
        return;
    }
    if (person == person->room->namesake && person == person->room->owner)
        room_set_title(person->room, player->name);
    people_assign(person, player);
    /* One who was stored without a name keeps their number. */
    if (person->likeness != likeness_before && (likeness_before || !person->twin))
        number_twin(person);
}

static bool *flag_at(struct person *person, size_t offset) {
    return (bool *)person + offset;
}

static bool set_bounded_flag(struct person *person, size_t flag, size_t for_now_flag, bool for_now,
                             int most) {
    if (*flag_at(person, flag)) {
        *flag_at(person, for_now_flag) &= for_now;
        return true;
    }
    struct person *let_off = NULL;
    int count = 0;
    FOR_EACH_PERSON(other, person->room) {
        if (!*flag_at(other, flag))
            continue;
        count++;
        if (!let_off || (*flag_at(other, for_now_flag) && !*flag_at(let_off, for_now_flag)))
            let_off = other;
    }
    if (let_off && count >= most) {
        if (for_now && !*flag_at(let_off, for_now_flag))
            return false;
        *flag_at(let_off, flag) = false;
    }
    *flag_at(person, flag) = true;
    *flag_at(person, for_now_flag) = for_now;
    return true;
}

bool people_mute(struct person *person, bool for_now) {
    return set_bounded_flag(person, offsetof(struct person, muted),
                            offsetof(struct person, muted_for_now), for_now, ROOM_MAX_MUTED);
}

bool people_bar(struct person *person, bool for_now) {
    return set_bounded_flag(person, offsetof(struct person, removed),
                            offsetof(struct person, removed_for_now), for_now, ROOM_MAX_REMOVED);
}

void people_write_fields(const struct person *person, struct buffer *out) {
    identity_write_fields(person->player, out);
    if (person->twin)
        json_write_int(out, "twin", person->twin);
}
