#include "rooms/room/seats.h"

#include "rooms/play/lifetime.h"
#include "rooms/room/members.h"

int seats_count_taken(const struct room *room) {
    int count = 0;
    FOR_EACH_MEMBER(member, room)
        count += member->seat != NO_SEAT;
    return count;
}

int seats_count_online(const struct room *room) {
    int count = 0;
    FOR_EACH_MEMBER(member, room)
        count += member->listener && member->seat != NO_SEAT;
    return count;
}

bool seats_are_open(const struct room *room) {
    const struct game_terms *terms = room_terms(room);
    return (!play_is_on(&room->play) || terms->late_join) &&
           seats_count_taken(room) < terms->max_seats;
}

/* One's own old seat, else one that nobody had in this match, so that its tallies stay true. */
static int choose_seat(const struct room *room, const struct identity *player) {
    audience taken = 0;
    FOR_EACH_MEMBER(member, room)
        if (member->seat != NO_SEAT)
            taken |= AUDIENCE_OF(member->seat);
    int unused = NO_SEAT, vacated = NO_SEAT;
    for (int seat = room_terms(room)->max_seats - 1; seat >= 0; seat--) {
        if (taken & AUDIENCE_OF(seat))
            continue;
        const char *holder =
            seat < room->play.lineup_count ? room->play.lineup[seat].player->id : "";
        if (strcmp(holder, player->id) == 0)
            return seat;
        if (*holder)
            vacated = seat;
        else
            unused = seat;
    }
    return unused != NO_SEAT ? unused : vacated;
}

void seats_enter_lineup(struct member *member) {
    struct entrant *entrant =
        lifetime_enter(&member->room->play, member->seat, member->person->player);
    entrant->is_bot = member->is_bot;
    entrant->twin = member->person->twin;
    member->in_match = member->person->played = true;
}

bool seats_offer(struct member *member) {
    struct room *room = member->room;
    int seat = seats_are_open(room) ? choose_seat(room, member->person->player) : NO_SEAT;
    if (seat == NO_SEAT)
        return false;
    struct refusal why;
    if (play_is_on(&room->play) &&
        !play_input(&room->play, (struct game_input){.kind = INPUT_JOIN, .seat = seat}, &why))
        return false;
    member->seat = seat;
    if (play_is_on(&room->play))
        seats_enter_lineup(member);
    if (member->listener)
        channel_owe_snapshot(&room->channel, member->listener);
    room_mark(room, CHANGE_PEOPLE);
    return true;
}

void seats_release(struct member *member) {
    member->seat = NO_SEAT;
    member->in_match = false;
    if (member->listener)
        channel_owe_snapshot(&member->room->channel, member->listener);
    room_mark(member->room, CHANGE_PEOPLE);
}

static bool wants_to_play(const struct member *member) {
    return member->wants_seat && member_is_person(member) &&
           (member->listener || member->seat != NO_SEAT);
}

void seats_fill(struct room *room) {
    FOR_EACH_PERSON(person, room) {
        struct member *member = person->member;
        if (member && member->seat == NO_SEAT && wants_to_play(member) && !member->idle &&
            !seats_offer(member))
            return;
    }
}

/* When seats are short the lower claim gets one, and among equals whoever is first in line. */
enum claim {
    CLAIM_FIRST,
    CLAIM_SECOND,
    CLAIM_AWAY,
    CLAIM_WATCHER,
    CLAIM_BOT,
    CLAIM_IDLE,
    CLAIM_NONE
};

static enum claim claim_of(const struct member *member) {
    const struct room *room = member->room;
    if (member->is_bot)
        return room->next.terms.bots ? CLAIM_BOT : CLAIM_NONE;
    if (!wants_to_play(member))
        return CLAIM_NONE;
    if (member->idle)
        return CLAIM_IDLE;
    if (room->next.terms.personal && (member == room->host || member->seat == NO_SEAT))
        return member == room->host ? CLAIM_FIRST : CLAIM_WATCHER;
    if (!member->listener)
        return CLAIM_AWAY;
    return member->person->played || room->next.terms.personal ? CLAIM_SECOND : CLAIM_FIRST;
}

int seats_choose_for_next(const struct room *room, struct member *chosen[GAME_MAX_SEATS]) {
    const struct game_terms *terms = &room->next.terms;
    int count = 0;
    for (enum claim claim = CLAIM_FIRST; claim < CLAIM_NONE; claim++) {
        /* Someone who is not at their screen would hold up a match that can do without them. */
        int most = claim == CLAIM_IDLE ? terms->min_seats : terms->max_seats;
        for (const struct person *person = room->people; person && count < most;
             person = person->next)
            if (person->member && claim_of(person->member) == claim)
                chosen[count++] = person->member;
    }
    return count;
}

bool seats_are_short(const struct room *room) {
    int wanted = 0;
    FOR_EACH_MEMBER(member, room)
        wanted += wants_to_play(member);
    return !room->next.terms.personal && wanted > room->next.terms.max_seats;
}

void seats_number_line(struct room *room) {
    int last = 0;
    bool are_short = seats_are_short(room);
    FOR_EACH_MEMBER(member, room)
        member->place = 0;
    for (const struct person *person = room->people; person && are_short; person = person->next)
        if (person->member && person->member->seat == NO_SEAT && wants_to_play(person->member))
            person->member->place = ++last;
}

int seats_count_for_next(const struct room *room) {
    struct member *chosen[GAME_MAX_SEATS];
    return seats_choose_for_next(room, chosen);
}

static int seat_order(const struct member *member) {
    return member->seat == NO_SEAT ? GAME_MAX_SEATS : member->seat;
}

void seats_arrange_for_next(struct room *room) {
    struct member *chosen[GAME_MAX_SEATS];
    int count = seats_choose_for_next(room, chosen);
    for (int sorted = 1; sorted < count; sorted++) {
        struct member *member = chosen[sorted];
        int at = sorted;
        for (; at > 0 && seat_order(chosen[at - 1]) > seat_order(member); at--)
            chosen[at] = chosen[at - 1];
        chosen[at] = member;
    }
    FOR_EACH_MEMBER(member, room)
        member->seat = NO_SEAT;
    for (int seat = 0; seat < count; seat++)
        chosen[seat]->seat = seat;
    for (struct member *member = room->members, *next; member; member = next) {
        next = member->next;
        if (member->is_bot && member->seat == NO_SEAT)
            members_remove(member);
    }
}
