#include "rooms/room.h"

#include "base/alloc.h"
#include "rooms/announce.h"
#include "rooms/bots.h"
#include "rooms/deal.h"
#include "rooms/host.h"
#include "rooms/linger.h"
#include "rooms/members.h"
#include "rooms/play.h"
#include "rooms/start.h"

#include <stdlib.h>

struct room *room_create(struct hub *hub, struct plan plan, struct payer payer) {
    struct room *room = alloc_zeroed(1, sizeof *room);
    room->hub = hub;
    room->payer = payer;
    holdings_change(&hub->room_counts, payer.address, 1);
    room_set_plan(room, plan);
    room_set_title(room, "");
    room->created_at = hub_unix_ms(hub);
    return room;
}

void room_set_plan(struct room *room, struct plan plan) {
    plan_free(&room->plan);
    room->plan = plan;
    plan_share_options(&room->plan, &room->hub->recent_options);
}

void room_set_title(struct room *room, const char *title) {
    char bounded[TEXT_SIZE(TITLE_MAX_CHARACTERS)];
    text_copy(bounded, sizeof bounded, title);
    free(room->title);
    room->title = alloc_text(bounded);
}

void room_set_password(struct room *room, const char *salt, const char *hash) {
    free(room->password);
    room->password = *hash ? alloc_zeroed(1, sizeof *room->password) : NULL;
    if (!room->password)
        return;
    text_copy(room->password->salt, sizeof room->password->salt, salt);
    text_copy(room->password->hash, sizeof room->password->hash, hash);
}

void room_open(struct room *room) {
    map_add_text(&room->hub->rooms, room->code, room);
}

struct room *room_find(const struct hub *hub, const char *code) {
    return map_get_text(&hub->rooms, code);
}

void room_mark_unsaved(struct room *room) {
    if (room->unsaved)
        return;
    room->unsaved = true;
    outbox_weigh(&room->hub->outbox, WRITE_WEIGHT);
    room->next_unsaved = room->hub->unsaved;
    room->hub->unsaved = room;
}

static void forget_unsaved(struct room *room) {
    struct room **link = &room->hub->unsaved;
    while (*link != room)
        link = &(*link)->next_unsaved;
    *link = room->next_unsaved;
}

void room_destroy(struct room *room) {
    struct hub *hub = room->hub;
    deal_cancel(room);
    play_discard(room);
    while (room->members)
        members_remove(room->members);
    if (room->unsaved)
        forget_unsaved(room);
    lobby_update(room, false);
    if (room_find(hub, room->code) == room)
        map_remove_text(&hub->rooms, room->code);
    holdings_change(&hub->room_counts, room->payer.address, -1);
    linger_cancel(room);
    timers_cancel(&hub->timers, &room->host_handover);
    scheduler_cancel(&hub->scheduler, &room->auto_start);
    scheduler_cancel(&hub->scheduler, &room->crowd_update);
    plan_free(&room->plan);
    json_decref(room->kicked);
    json_decref(room->muted);
    free(room->title);
    free(room->password);
    free(room);
}

void room_close(struct room *room) {
    FOR_EACH_MEMBER(member, room)
        announce_left(member, "closed");
    hub_write(room->hub, "delete_room", json_pack("{ss}", "code", room->code), NULL, 0);
    room_destroy(room);
}

static void choose_payer(struct room *room) {
    const struct member *member = room->host && room->host->client ? room->host : room->members;
    while (member && !member->client)
        member = member->next;
    if (!member)
        return;
    struct payer payer = member->client->payer;
    if (payer.address != room->payer.address) {
        holdings_change(&room->hub->room_counts, room->payer.address, -1);
        holdings_change(&room->hub->room_counts, payer.address, 1);
    }
    room->payer = payer;
}

void room_settle(struct room *room) {
    bool expected = false;
    room->online_count = 0;
    room->bot_seats = 0;
    FOR_EACH_MEMBER(member, room) {
        room->online_count += member->client != NULL;
        expected |= member->client || timer_is_set(&member->hold);
        if (member->in_match && !member_is_person(member))
            room->bot_seats |= AUDIENCE_OF(member->seat);
    }
    host_settle(room);
    choose_payer(room);
    linger_settle(room);
    lobby_update(room, expected && room->host && !room->is_private);
    start_settle(room);
    bots_prompt(room);
}
