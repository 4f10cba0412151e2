#include "rooms/room/ending.h"

#include "rooms/play/lifetime.h"
#include "rooms/room/members.h"
#include "rooms/room/people.h"
#include "rooms/room/seats.h"

static void remove_covered(struct room *room) {
    for (struct member *member = room->members, *next; member; member = next) {
        next = member->next;
        if (member->covered)
            members_remove(member);
    }
}

static void forget_match(struct room *room) {
    remove_covered(room);
    FOR_EACH_MEMBER(member, room)
        member->in_match = false;
    lifetime_replace(&room->play);
    seats_arrange_for_next(room);
    room_mark(room, CHANGE_ROOM);
}

static void clear_votes(struct room *room) {
    FOR_EACH_MEMBER(member, room)
        member->ready = false;
}

/* It does not count as anyone's turn to play, so the line for seats stays as it was. */
static void settle_void(struct room *room) {
    FOR_EACH_PERSON(person, room)
        person->played = false;
    forget_match(room);
    clear_votes(room);
    room->voided = true;
}

static void pass_on_first_turn(struct room *room) {
    const struct match *match = room->play.match;
    if (!match->game->rotates_first)
        return;
    if (!room->firsts)
        room->firsts = json_object();
    json_object_set_new(room->firsts, match->game->id, json_integer(match->first + 1));
    room_mark(room, CHANGE_UNSAVED);
}

void ending_settle(struct room *room) {
    struct play *play = &room->play;
    if (!play->ended)
        return;
    play->ended = false;
    if (play->match->fault) {
        settle_void(room);
        return;
    }
    pass_on_first_turn(room);
    for (int seat = 0; seat < play->lineup_count; seat++) {
        struct person *person = people_find(room, play->lineup[seat].player->id);
        if (person)
            person->points += play->lineup[seat].points;
    }
    if (play->lineup_count > 1 || room->member_count > 1)
        room_mark(room, CHANGE_PEOPLE);
    remove_covered(room);
    FOR_EACH_MEMBER(member, room)
        if (member->seat != NO_SEAT && !member->is_bot && !member->wants_seat)
            seats_release(member);
}

void ending_catch_up(struct room *room) {
    play_catch_up(&room->play);
    ending_settle(room);
}

void ending_make_way(struct room *room) {
    ending_settle(room);
    people_send_players_to_back(room);
    forget_match(room);
    room->voided = false;
}

void ending_clear(struct room *room) {
    ending_make_way(room);
    clear_votes(room);
}
