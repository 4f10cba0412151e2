#include "rooms/seats.h"

#include "base/alloc.h"
#include "rooms/announce.h"
#include "rooms/members.h"
#include "rooms/play.h"

int seats_count_taken(const struct room *room) {
    int count = 0;
    FOR_EACH_MEMBER(member, room)
        count += member->seat != NO_SEAT;
    return count;
}

bool seats_are_open(const struct room *room) {
    const struct game_terms *terms = room_terms(room);
    return (!room_is_playing(room) || terms->late_join) &&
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
        const char *holder = seat < room->lineup_count ? room->lineup[seat].player->id : "";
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
    struct room *room = member->room;
    if (member->seat >= room->lineup_count)
        room->lineup = alloc_resized(room->lineup, (size_t)member->seat + 1, sizeof *room->lineup);
    while (room->lineup_count <= member->seat)
        room->lineup[room->lineup_count++] = (struct entrant){.player = identity_of_nobody()};
    struct entrant *entrant = &room->lineup[member->seat];
    identity_assign(&entrant->player, member->player);
    *entrant = (struct entrant){.player = entrant->player, .is_bot = member->is_bot};
    member->in_match = true;
}

bool seats_offer(struct member *member) {
    struct room *room = member->room;
    int seat = seats_are_open(room) ? choose_seat(room, member->player) : NO_SEAT;
    if (seat == NO_SEAT)
        return false;
    struct refusal why;
    if (room_is_playing(room) &&
        !play_input(room, (struct game_input){.kind = INPUT_JOIN, .seat = seat}, &why))
        return false;
    member->seat = seat;
    if (room_is_playing(room))
        seats_enter_lineup(member);
    room_mark_unsaved(room);
    return true;
}

static bool waits_for_seat(const struct member *member) {
    return member->seat == NO_SEAT && member->wants_seat && member->client;
}

void seats_fill(struct room *room) {
    FOR_EACH_MEMBER(member, room) {
        if (!waits_for_seat(member))
            continue;
        if (!seats_offer(member))
            return;
        announce_room_to(member);
    }
}

/* When seats are short, the lower claim gets one. */
enum claim { CLAIM_HOST, CLAIM_PRESENT, CLAIM_AWAY, CLAIM_WAITING, CLAIM_BOT, CLAIM_NONE };

static enum claim claim_of(const struct member *member) {
    const struct room *room = member->room;
    if (member->is_bot)
        return room->plan.terms.bots ? CLAIM_BOT : CLAIM_NONE;
    if (member->covered || (member->seat == NO_SEAT && !waits_for_seat(member)))
        return CLAIM_NONE;
    if (member == room->host)
        return CLAIM_HOST;
    if (member->seat == NO_SEAT)
        return CLAIM_WAITING;
    return member->client ? CLAIM_PRESENT : CLAIM_AWAY;
}

static int choose_for_plan(const struct room *room, struct member *chosen[GAME_MAX_SEATS]) {
    int count = 0;
    for (enum claim claim = CLAIM_HOST; claim < CLAIM_NONE; claim++)
        FOR_EACH_MEMBER(member, room)
            if (count < room->plan.terms.max_seats && claim_of(member) == claim)
                chosen[count++] = member;
    return count;
}

int seats_count_for_plan(const struct room *room) {
    struct member *chosen[GAME_MAX_SEATS];
    return choose_for_plan(room, chosen);
}

static int seat_order(const struct member *member) {
    return member->seat == NO_SEAT ? GAME_MAX_SEATS : member->seat;
}

void seats_arrange_for_plan(struct room *room) {
    struct member *chosen[GAME_MAX_SEATS];
    int count = choose_for_plan(room, chosen);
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
