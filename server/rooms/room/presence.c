#include "rooms/room/presence.h"

#include "base/alloc.h"
#include "rooms/play/stakes.h"
#include "rooms/room/ending.h"
#include "rooms/room/keeping.h"
#include "rooms/room/members.h"
#include "rooms/room/people.h"
#include "rooms/room/seats.h"
#include "rooms/room/table.h"

/* Long enough for a reload, and not so long that a round waits for someone who has gone. */
enum { TABLE_LEAST_HOLD_MS = 3000, TABLE_MOST_HOLD_MS = 30000 };

static void take_seat_back(struct member *member) {
    member->covered = false;
    member->room->play.lineup[member->seat].left = false;
    room_mark(member->room, CHANGE_PEOPLE);
}

void presence_drop(struct member *member) {
    members_detach(member);
    if (!member->room->hub->stopping)
        member_mark_changed(member);
}

static void cover_seat(struct member *member) {
    struct room *room = member->room;
    members_detach(member);
    timers_cancel(&room->hub->timers, &member->hold);
    member->covered = room->play.assisted = true;
    play_resume(&room->play);
}

static void vacate_seat_in_play(struct room *room, int seat) {
    struct refusal why;
    play_input(&room->play, (struct game_input){.kind = INPUT_LEAVE, .seat = seat}, &why);
    if (play_is_on(&room->play) && !room->play.match->terms.late_join && !room->table &&
        !members_have_person_in_match(room, NULL))
        ending_clear(room);
    stakes_drop_if_void(&room->play);
}

/* Leavers rank last, so with one player left a bot would only play out what is decided. */
static bool is_worth_covering(const struct play *play) {
    int staying = 0;
    for (int seat = 0; seat < play->lineup_count; seat++)
        staying += !play->lineup[seat].left;
    return play->match->terms.bots_cover && (staying > 1 || !play->match->terms.last_wins);
}

static void depart(struct member *member) {
    struct room *room = member->room;
    int seat = member->seat;
    bool in_play = member->in_match && play_is_on(&room->play);
    if (in_play && !stakes_have_all_left_but(&room->play, seat))
        room->play.lineup[seat].left = true;
    if (seat != NO_SEAT || !members_are_crowd(room))
        room_mark(room, CHANGE_UNSAVED);
    member_mark_changed(member);
    if (in_play && is_worth_covering(&room->play)) {
        cover_seat(member);
        return;
    }
    /* The store knows a table's players by their seats, so these stay until its match has them. */
    if (room_is_gathering(room) && seat != NO_SEAT) {
        members_detach(member);
        return;
    }
    members_remove(member);
    if (in_play)
        vacate_seat_in_play(room, seat);
}

void presence_leave(struct member *member) {
    struct room *room = member->room;
    member->person->has_left = true;
    if (room->owner == member->person && !room->keeping) {
        room->owner = NULL;
        room_mark(room, CHANGE_PEOPLE);
    }
    depart(member);
}

/* Nobody is the worse for it: they may come and go, or it is one's own and has not begun. */
static bool can_stand_up_in_play(const struct match *match) {
    return match->terms.late_join || (match->terms.max_seats == 1 && !match->touched);
}

void presence_choose(struct member *member, bool to_play) {
    struct room *room = member->room;
    if (to_play == member->wants_seat || room->table)
        return;
    member->wants_seat = to_play;
    member->ready = false;
    int seat = member->seat;
    if (seat == NO_SEAT) {
        people_send_to_back(member->person);
        room_mark(room, members_are_crowd(room) ? CHANGE_CROWD : CHANGE_PEOPLE);
        return;
    }
    room_mark(room, CHANGE_PEOPLE);
    bool in_play = member->in_match && play_is_on(&room->play);
    if (to_play || (in_play && !can_stand_up_in_play(room->play.match)))
        return;
    seats_release(member);
    if (in_play) {
        room->play.lineup[seat].left = true;
        vacate_seat_in_play(room, seat);
    }
}

static struct member *admit(struct room *room, struct identity *player, bool spectate) {
    struct person *person = people_find(room, player->id);
    /* In a crowd, a spectator is worth a write only where they could be turned away next time. */
    if (!members_are_crowd(room) || (!person && room->password))
        room_mark(room, CHANGE_UNSAVED);
    if (!person)
        person = people_add(room, player);
    else if (person->has_left)
        people_send_to_back(person);
    if (room->person_count == 1 && !room->table)
        people_offer_title(person);
    person->has_left = person->watches = person->banned = false;
    person->stranger |= room->quick;
    struct member *member = members_add(person);
    member->wants_seat = !spectate && !room->table;
    return member;
}

void presence_enter(struct room *room, struct listener *listener, struct identity *player,
                    bool spectate) {
    ending_catch_up(room);
    keeping_note_arrival(room, player);
    struct member *member = members_find(room, player->id);
    if (!member)
        member = admit(room, player, spectate);
    people_identify(member->person, player);
    keeping_note_visit(member->person);
    members_detach(member);
    members_attach(member, listener);
    timers_cancel(&room->hub->timers, &member->hold);
    member->hold_expired = member->idle = false;
    if (member->covered)
        take_seat_back(member);
    if (room->table && member->seat != NO_SEAT)
        table_note_arrival(member);
    if (member->in_match) {
        stakes_note_arrival(&room->play, member->seat);
        play_resume(&room->play);
    }
    member_mark_changed(member);
    presence_choose(member, !spectate);
}

/* A seat is only taken away for the sake of someone who is kept waiting by it. */
static bool keeps_others_waiting(const struct member *absent) {
    const struct room *room = absent->room;
    const struct play *play = &room->play;
    if (absent->seat == NO_SEAT)
        return true;
    if (play->awaited & AUDIENCE_OF(absent->seat))
        return false;
    /* Else staying away would put off a rated result for good. */
    if (play_is_on(play) && play->rated && !play->match->terms.bots_cover && absent->in_match &&
        (play->lineup[absent->seat].unstaked || !members_have_person_in_match(room, absent)))
        return true;
    bool players_only = play_is_on(play) &&
                        (room->table || (play->match->touched && !play->match->terms.bots_cover));
    FOR_EACH_MEMBER(member, room)
        if (member->listener && (member->in_match || !players_only))
            return true;
    return false;
}

static void end_hold(struct timer *timer) {
    struct member *member = CONTAINER_OF(timer, struct member, hold);
    room_mark(member->room, CHANGE_STATE);
    if (member->room->table && table_grace_ms(member->room) > 0)
        return;
    member->hold_expired = true;
    if (!keeps_others_waiting(member))
        return;
    member->person->watches = !member->wants_seat;
    depart(member);
}

static int64_t hold_ms(const struct room *room) {
    int64_t usual_ms = room->hub->settings.seat_hold_s * INT64_C(1000);
    if (!room->table)
        return usual_ms;
    int64_t least_ms = table_grace_ms(room) + TABLE_LEAST_HOLD_MS;
    return usual_ms < least_ms             ? least_ms
           : usual_ms < TABLE_MOST_HOLD_MS ? usual_ms
                                           : TABLE_MOST_HOLD_MS;
}

void presence_hold_seats(struct room *room) {
    FOR_EACH_MEMBER(member, room)
        if (member_is_person(member) && !member->listener && !timer_is_set(&member->hold) &&
            (member->seat == NO_SEAT || !room_is_gathering(room)) &&
            (!member->hold_expired || keeps_others_waiting(member)))
            hub_set_timer(room->hub, &member->hold, hold_ms(room), end_hold);
}
