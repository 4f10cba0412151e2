#include "rooms/host.h"

#include "base/alloc.h"
#include "rooms/announce.h"

/* Long enough for a reload; short enough that 15 s of silence and this stay under 20 s. */
enum { HOST_GRACE_MS = 3000 };

static int fitness(const struct member *member) {
    return member_is_person(member) ? 1 + 2 * (member->client != NULL) + (member->seat != NO_SEAT)
                                    : 0;
}

static struct member *next_in_order(const struct room *room) {
    struct member *best = NULL;
    FOR_EACH_MEMBER(member, room)
        if (fitness(member) > (best ? fitness(best) : 0))
            best = member;
    return best;
}

static void appoint(struct room *room, struct member *member, bool stands_in) {
    room->host = member;
    room->host_stands_in = stands_in;
    room_mark_unsaved(room);
}

static void hand_over(struct timer *timer) {
    struct room *room = CONTAINER_OF(timer, struct room, host_handover);
    struct member *next = next_in_order(room);
    appoint(room, next, next && next->seat == NO_SEAT);
    room_settle(room);
    announce_players(room, NULL);
}

void host_settle(struct room *room) {
    struct hub *hub = room->hub;
    if (!room->host || room->host->covered) {
        struct member *next = next_in_order(room);
        if (next != room->host)
            appoint(room, next, false);
    } else if (room->host_stands_in && room->host->seat == NO_SEAT) {
        struct member *next = next_in_order(room);
        if (next && next->client && next->seat != NO_SEAT)
            appoint(room, next, false);
    }
    if (!room->host || room->host->client || room->online_count == 0) {
        timers_cancel(&hub->timers, &room->host_handover);
    } else if (!timer_is_set(&room->host_handover)) {
        int64_t due_ms = hub->now_ms + HOST_GRACE_MS;
        timers_set(&hub->timers, &room->host_handover,
                   due_ms > room->host_safe_until_ms ? due_ms : room->host_safe_until_ms,
                   hand_over);
    }
}
