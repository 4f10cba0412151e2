#include "rooms/room/members.h"

#include "base/alloc.h"
#include "rooms/room/people.h"

#include <stdlib.h>

struct member *members_add(struct person *person) {
    struct room *room = person->room;
    struct member *member = alloc_zeroed(1, sizeof *member);
    member->room = room;
    member->person = person;
    person->member = member;
    member->seat = NO_SEAT;
    member->level = BOT_NORMAL;
    struct member **link = &room->members;
    while (*link)
        link = &(*link)->next;
    *link = member;
    room->member_count++;

    return member;
}

void members_attach(struct member *member, struct listener *listener) {
    member->listener = listener;
    listener->member = member;
    listener->wants_chat = true;
    channel_add(&member->room->channel, listener);
}

void members_detach(struct member *member) {
    if (!member->listener)
        return;
    channel_remove(&member->room->channel, member->listener);
    member->listener->member = NULL;
    member->listener = NULL;
}

void members_remove(struct member *member) {
    struct room *room = member->room;
    members_detach(member);

    timers_cancel(&room->hub->timers, &member->hold);
    if (room->host == member)
        room->host = NULL;
    struct member **link = &room->members;
    while (*link != member)
        link = &(*link)->next;
    *link = member->next;
    room->member_count--;
    member->person->member = NULL;
    if (member->is_bot)
        people_remove(member->person);
    free(member);
}

struct member *members_find(const struct room *room, const char *player_id) {
    const struct person *person = people_find(room, player_id);
    return person ? person->member : NULL;
}

bool members_are_crowd(const struct room *room) {
    return room->member_count > GAME_MAX_SEATS + ROOM_LISTED_SPECTATORS;
}

bool members_is_listed(const struct member *member, int *spectators) {
    return member->seat != NO_SEAT || ++*spectators <= ROOM_LISTED_SPECTATORS ||
           member == member->room->host;
}

bool members_are_strangers(const struct room *room) {
    FOR_EACH_MEMBER(member, room)
        if (member != room->host && member->seat != NO_SEAT && member_is_person(member) &&
            member->person->stranger)
            return true;
    return false;
}

bool members_have_person_in_match(const struct room *room, const struct member *except) {
    FOR_EACH_MEMBER(member, room)
        if (member != except && member->in_match && member_is_person(member))
            return true;
    return false;
}
