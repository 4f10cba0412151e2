#include "rooms/hub/linger.h"

#include "base/alloc.h"
#include "base/log.h"
#include "rooms/hub/rooms.h"
#include "rooms/room/ending.h"
#include "rooms/room/keeping.h"
#include "rooms/room/members.h"
#include "rooms/room/recovery.h"

enum { MAX_EMPTY_ROOMS_AN_ADDRESS = 512, LEAST_AFTER_WAKING_MS = 2000, MAX_TABLES = 10000 };

static bool has_match_to_finish(const struct room *room) {
    return play_is_on(&room->play) && room->play.match->touched &&
           members_have_person_in_match(room, NULL);
}

static void put_away(struct room *room) {
    int64_t left_ms = room->lingers_until_ms - room->hub->now_ms;
    ending_catch_up(room);
    play_suspend(&room->play);
    recovery_charge(room);
    if (room->keeping) {
        if (!has_match_to_finish(room))
            keeping_clear_seats(room);
        keeping_lift_measures(room);
        room->keeping->has_rested = true;
        recovery_save(room, true);
    } else if (has_match_to_finish(room)) {
        recovery_save(room, true);
    } else if (left_ms > 0) {
        recovery_save_until(room, hub_unix_ms(room->hub) + left_ms);
    } else {
        rooms_close(room);
        return;
    }
    rooms_forget(room);
}

static void retire(struct timer *timer) {
    put_away(CONTAINER_OF(timer, struct room, linger));
}

static void stop_counting(struct room *room) {
    if (room->empty_entry)
        fair_queue_remove(&room->hub->empty_rooms, room->empty_entry);
    room->empty_entry = NULL;
}

/* By its timer, since the caller may be walking a list that it is on. */
static void shed_excess(struct hub *hub, struct payer payer, enum fair_scope scope, size_t most) {
    if (fair_queue_count(&hub->empty_rooms, payer, scope) <= most)
        return;
    struct room *oldest = fair_queue_heaviest(&hub->empty_rooms, payer, scope);
    stop_counting(oldest);
    hub_set_timer(hub, &oldest->linger, 0, retire);
}

void linger_settle(struct room *room) {
    struct hub *hub = room->hub;
    /* A table ends by itself, and so must stay awake until it has. */
    if (room_is_attended(room) || (room->table && !room->play.over)) {
        timers_cancel(&hub->timers, &room->linger);
        stop_counting(room);
        return;
    }
    if (timer_is_set(&room->linger))
        return;
    int64_t linger_ms = hub->settings.room_linger_s * INT64_C(1000);
    /* Whoever woke it is not let in yet. */
    if (linger_ms < LEAST_AFTER_WAKING_MS && map_get_text(&hub->waking_rooms, room->code))
        linger_ms = LEAST_AFTER_WAKING_MS;
    room->lingers_until_ms = hub->now_ms + linger_ms;
    timers_set(&hub->timers, &room->linger, room->lingers_until_ms, retire);
    if (!hub->settings.rate_limits || room->table)
        return;
    stop_counting(room);
    room->empty_entry = fair_queue_add(&hub->empty_rooms, room->channel.payer, room);
    /* The rooms that a start brings back are nobody's yet. */
    if (!room->channel.payer.address)
        return;
    shed_excess(hub, room->channel.payer, FAIR_PLAYER, MAX_ROOMS_A_PLAYER);
    shed_excess(hub, room->channel.payer, FAIR_ADDRESS, MAX_EMPTY_ROOMS_AN_ADDRESS);
}

static bool takes_too_many(const struct hub *hub, struct payer payer) {
    int64_t own_empty = (int64_t)fair_queue_count(&hub->empty_rooms, payer, FAIR_ADDRESS);
    int64_t occupied = hub->room_counts.total - (int64_t)hub->empty_rooms.all.count;
    return !holdings_leave_room(holdings_of(&hub->room_counts, payer.address) - own_empty,
                                hub->settings.max_rooms - occupied);
}

static bool refuse_address(struct hub *hub, struct refusal *why) {
    static const struct rate_rule lines = {.burst = 1, .interval_ms = 60000};
    int most = hub->settings.max_rooms;
    if (rate_take(&hub->log_budget, lines, 1, hub->now_ms))
        log_warning("refused a room to an address that has most of the %d: raise max-rooms, or "
                    "name a proxy in trusted-proxies",
                    most);
    return refuse_past(why, most, "server_full", NULL,
                       "this server holds at most %d rooms, and keeps the last for other addresses",
                       most);
}

bool linger_make_space(struct hub *hub, struct payer payer, struct refusal *why) {
    int most = hub->settings.max_rooms;
    if (hub->settings.rate_limits && hub->room_counts.total < most && takes_too_many(hub, payer))
        return refuse_address(hub, why);
    if (hub->room_counts.total >= most && hub->empty_rooms.all.count > 0 &&
        !takes_too_many(hub, payer))
        put_away(fair_queue_heaviest(&hub->empty_rooms, payer, FAIR_EVERYONE));
    return hub->room_counts.total < most ||
           refuse_past(why, most, "server_full", NULL, "this server holds at most %d rooms", most);
}

bool linger_check_table_space(const struct hub *hub, struct payer payer, struct refusal *why) {
    const struct holdings *tables = &hub->table_counts;
    return holdings_leave_room(holdings_of(tables, payer.address), MAX_TABLES - tables->total) ||
           refuse_past(why, MAX_TABLES, "server_full", NULL,
                       "this server holds at most %d tables of events", MAX_TABLES);
}
