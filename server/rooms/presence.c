#include "rooms/presence.h"

#include "base/alloc.h"
#include "rooms/announce.h"
#include "rooms/bots.h"
#include "rooms/members.h"
#include "rooms/play.h"
#include "rooms/seats.h"

/* A seat is only taken away for the sake of someone who is kept waiting by it. */
static bool keeps_others_waiting(const struct member *absent) {
    const struct room *room = absent->room;
    if (absent->seat == NO_SEAT)
        return true;
    bool players_only = room_is_playing(room) && !room->match->terms.bots_cover;
    FOR_EACH_MEMBER(member, room)
        if (member->client && (member->in_match || !players_only))
            return true;
    return false;
}

static void end_hold(struct timer *timer) {
    struct member *member = CONTAINER_OF(timer, struct member, hold);
    if (keeps_others_waiting(member))
        presence_leave(member);
    else
        room_settle(member->room);
}

void presence_hold_seats(struct room *room) {
    struct hub *hub = room->hub;
    FOR_EACH_MEMBER(member, room)
        if (member_is_person(member) && !member->client && !timer_is_set(&member->hold))
            hub_set_timer(hub, &member->hold, hub->settings.seat_hold_s * INT64_C(1000), end_hold);
}

static void take_over_socket(struct member *member) {
    struct client *older = member->client;
    members_detach(member);
    client_close(older, CLOSE_REPLACED, "a newer socket took this seat");
}

static void take_seat_back(struct member *member) {
    member->covered = false;
    member->room->lineup[member->seat].left = false;
    bots_stop(member);
    room_mark_unsaved(member->room);
}

static void note_arrival(struct member *member) {
    struct room *room = member->room;
    if (!member->in_match || !room->lineup[member->seat].never_came)
        return;
    room->lineup[member->seat].never_came = false;
    room_mark_unsaved(room);
}

static void choose_place(struct member *member, bool spectate) {
    struct room *room = member->room;
    bool holds_seat_in_play = member->in_match && room_is_playing(room);
    member->wants_seat = !spectate || holds_seat_in_play;
    if (member->seat == NO_SEAT && member->wants_seat) {
        seats_offer(member);
    } else if (member->seat != NO_SEAT && !member->wants_seat) {
        member->seat = NO_SEAT;
        member->in_match = member->ready = false;
        room_mark_unsaved(room);
        seats_fill(room);
    }
}

void presence_enter(struct room *room, struct client *client, bool spectate) {
    if (client->member && client->member->room != room)
        presence_leave(client->member);
    lobby_unwatch(client);
    play_catch_up(room);

    struct member *member = members_find(room, client->player->id);
    if (!member) {
        member = members_add(room, client->player);
        if (!announce_is_crowded(room))
            room_mark_unsaved(room);
    }
    if (member->client && member->client != client)
        take_over_socket(member);
    /* Until their `room` is sent, they must get no diff. */
    members_detach(member);
    timers_cancel(&room->hub->timers, &member->hold);
    identity_assign(&member->player, client->player);
    if (member->covered)
        take_seat_back(member);
    note_arrival(member);
    if (member->in_match)
        play_resume(room);
    choose_place(member, spectate);

    member->client = client;
    member->socket = client->socket;
    client->member = member;
    presence_hold_seats(room);
    room_settle(room);
    announce_room_to(member);
    announce_movement(room, member->seat, member);
}

void presence_drop(struct member *member) {
    struct room *room = member->room;
    members_detach(member);
    if (room->hub->stopping)
        return;
    presence_hold_seats(room);
    room_settle(room);
    announce_movement(room, member->seat, NULL);
}

static bool has_person_in_match(const struct room *room) {
    FOR_EACH_MEMBER(member, room)
        if (member->in_match && member_is_person(member))
            return true;
    return false;
}

static void cover_seat(struct member *member) {
    struct room *room = member->room;
    members_detach(member);
    timers_cancel(&room->hub->timers, &member->hold);
    member->covered = room->assisted = true;
    play_resume(room);
}

static void vacate_seat_in_play(struct room *room, int seat) {
    struct refusal why;
    play_input(room, (struct game_input){.kind = INPUT_LEAVE, .seat = seat}, &why);
    if (room_is_playing(room) && !room->match->terms.late_join && !has_person_in_match(room))
        play_abandon(room);
}

/* Whoever outstays every rival of a rated match has nobody left to walk out on. */
static bool outstayed_rivals(const struct room *room, int own_seat) {
    for (int seat = 0; seat < room->lineup_count; seat++)
        if (seat != own_seat && !room->lineup[seat].left)
            return false;
    return room->rated && !room->match->terms.bots_cover;
}

void presence_leave(struct member *member) {
    struct room *room = member->room;
    int seat = member->seat;
    bool in_play = member->in_match && room_is_playing(room);
    if (in_play && !outstayed_rivals(room, seat))
        room->lineup[seat].left = true;
    if (seat != NO_SEAT || !announce_is_crowded(room))
        room_mark_unsaved(room);

    if (in_play && room->match->terms.bots_cover) {
        cover_seat(member);
    } else {
        members_remove(member);
        room_settle(room);
        if (in_play)
            vacate_seat_in_play(room, seat);
        seats_fill(room);
    }
    room_settle(room);
    announce_movement(room, seat, NULL);
}
