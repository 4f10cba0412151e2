#include "rooms/room/host.h"

#include "base/alloc.h"

/* Long enough for a reload; short enough that 15 s of silence and this stay under 20 s. */
enum { HOST_GRACE_MS = 3000, HOST_IDLE_MS = 60000 };

static int fitness(const struct member *member, bool ready_first) {
    if (!member_is_person(member))
        return 0;
    bool online = member->listener;
    return 1 + (member->seat != NO_SEAT) + 2 * (online && !member->idle) + 4 * online +
           8 * (ready_first && online && member->ready && member != member->room->host);
}

static struct member *next_in_order(const struct room *room, bool ready_first) {
    struct member *best = NULL;
    FOR_EACH_MEMBER(member, room)
        if (fitness(member, ready_first) > (best ? fitness(best, ready_first) : 0))
            best = member;
    return best;
}

static void appoint(struct room *room, struct member *member, bool stands_in) {
    if (member == room->host && stands_in == room->host_stands_in)
        return;
    room->host = member;
    room->host_stands_in = stands_in;
    timers_cancel(&room->hub->timers, &room->host_handover);
    room_mark(room, CHANGE_PEOPLE);
}

static void replace_absent(struct timer *timer) {
    struct room *room = CONTAINER_OF(timer, struct room, host_handover);
    struct member *next = next_in_order(room, false);
    appoint(room, next, next && next->seat == NO_SEAT);
}

static void replace_idle(struct timer *timer) {
    struct room *room = CONTAINER_OF(timer, struct room, host_handover);
    room->host->idle = true;
    appoint(room, next_in_order(room, true), false);
}

/* More than half of the other seats; those in line count too, where they say so. */
static bool are_others_ready(const struct room *room) {
    int seated = 0, ready = 0;
    FOR_EACH_MEMBER(member, room) {
        if (member == room->host || !member->listener || member->idle)
            continue;
        seated += member->seat != NO_SEAT;
        ready += member->ready;
    }
    return 2 * ready > seated;
}

static bool holds_up_match(const struct room *room) {
    const struct play *play = &room->play;
    if (!play_waits_without_limit(play) || play->rated || !room->host->in_match ||
        play->match->wait.to_move != AUDIENCE_OF(room->host->seat))
        return false;
    FOR_EACH_MEMBER(member, room)
        if (member != room->host && member->in_match && member->listener && !member->idle)
            return true;
    return false;
}

static void choose_host(struct room *room) {
    if (!room->owner) {
        struct member *heir = next_in_order(room, false);
        room->owner = heir ? heir->person : NULL;
        appoint(room, heir, false);
        if (heir)
            room_mark(room, CHANGE_PEOPLE);
        return;
    }
    struct member *owner = room->owner->member;
    if (owner && owner->listener && !owner->idle) {
        appoint(room, owner, false);
    } else if (!room->host || room->host->covered) {
        appoint(room, next_in_order(room, false), false);
    } else if (room->host_stands_in && room->host->seat == NO_SEAT) {
        struct member *next = next_in_order(room, false);
        if (next && next->listener && next->seat != NO_SEAT)
            appoint(room, next, false);
    }
}

static void set_handover(struct room *room, int64_t due_ms, void (*fire)(struct timer *timer)) {
    if (!timer_is_set(&room->host_handover) || room->host_handover.fire != fire)
        timers_set(&room->hub->timers, &room->host_handover,
                   due_ms > room->host_safe_until_ms ? due_ms : room->host_safe_until_ms, fire);
}

void host_settle(struct room *room) {
    struct hub *hub = room->hub;
    if (room->table)
        return;
    choose_host(room);
    if (room->host && !room->host->listener && room_is_attended(room))
        set_handover(room, hub->now_ms + HOST_GRACE_MS, replace_absent);
    else if (room->host && (are_others_ready(room) || holds_up_match(room)))
        set_handover(room, hub->now_ms + HOST_IDLE_MS, replace_idle);
    else
        timers_cancel(&hub->timers, &room->host_handover);
}

void host_give(struct member *member) {
    struct room *room = member->room;
    if (room->host->person == room->owner)
        room->owner = member->person;
    member->idle = false;
    appoint(room, member, false);
}

void host_revive(struct member *member) {
    struct room *room = member->room;
    if (member->idle)
        room_mark(room, CHANGE_PRESENCE);
    member->idle = false;
    if (member == room->host)
        timers_cancel(&room->hub->timers, &room->host_handover);
    host_settle(room);
}
