#include "rooms/hub/rooms.h"

#include "rooms/common/storage.h"
#include "rooms/hub/client.h"
#include "rooms/hub/lobby.h"
#include "rooms/play/deal.h"
#include "rooms/play/lifetime.h"
#include "rooms/room/announce.h"
#include "rooms/room/chat.h"
#include "rooms/room/keeping.h"
#include "rooms/room/members.h"
#include "rooms/room/people.h"
#include "rooms/room/recovery.h"
#include "rooms/room/table_report.h"

#include <stdlib.h>

void rooms_save_this_turn(struct room *room) {
    if (room->unsaved)
        return;
    room->unsaved = true;
    outbox_weigh(&room->hub->outbox, WRITE_WEIGHT);
    recovery_charge(room);
    room->next_unsaved = room->hub->unsaved;
    room->hub->unsaved = room;
}

void rooms_save_all(struct hub *hub) {
    while (hub->unsaved) {
        struct room *room = hub->unsaved;
        hub->unsaved = room->next_unsaved;
        room->unsaved = false;
        recovery_save(room, false);
    }
}

static void forget_unsaved(struct room *room) {
    struct room **link = &room->hub->unsaved;
    while (*link != room)
        link = &(*link)->next_unsaved;
    *link = room->next_unsaved;
}

void rooms_answer_deal(struct room *room, const struct refusal *why) {
    const struct deal *deal = room->play.deal;
    struct client *requester = client_find(room->hub, deal->requester);
    if (requester)
        client_finish(requester, why);
    client_retry_all(room->hub, &deal->blocked_sockets);
    deal_drop(&room->play);
}

static void free_room(struct room *room) {
    struct hub *hub = room->hub;
    lifetime_discard(&room->play);
    while (room->members)
        members_remove(room->members);
    chat_clear(room);
    while (room->people)
        people_remove(room->people);
    keeping_end(room);
    channel_unqueue(&room->channel);
    if (room_find(hub, room->code) == room)
        map_remove_text(&hub->rooms, room->code);
    holdings_change(room_holdings(room), room->channel.payer.address, -1);

    timers_cancel(&hub->timers, &room->host_handover);
    scheduler_cancel(&hub->scheduler, &room->auto_start);
    scheduler_cancel(&hub->scheduler, &room->crowd_update);
    if (room->table) {
        scheduler_cancel(&hub->scheduler, &room->table->step);
        scheduler_cancel(&hub->scheduler, &room->table->tick);
    }
    game_choice_free(&room->next);
    free(room->table);
    free(room->title);
    json_decref(room->firsts);
    free(room->password);
    free(room);
}

void rooms_forget(struct room *room) {
    struct hub *hub = room->hub;
    if (room->play.deal) {
        struct refusal why;
        refuse(&why, "not_in_room", NULL, "the room was closed");
        rooms_answer_deal(room, &why);
    }
    if (room->unsaved)
        forget_unsaved(room);
    lobby_remove(room);
    timers_cancel(&hub->timers, &room->linger);
    if (room->empty_entry)
        fair_queue_remove(&hub->empty_rooms, room->empty_entry);
    free_room(room);
}

void rooms_close(struct room *room) {
    FOR_EACH_MEMBER(member, room)
        announce_left(member, "closed");
    if (room->table && !room->play.over && !room->table->called_off)
        table_report_void(room->hub, room->code, room);
    if (room->keeping)
        storage_write_first(
            room->hub, "close_kept_room",
            json_pack("{ss sI}", "code", room->code, "at", (json_int_t)hub_unix_ms(room->hub)),
            NULL);
    storage_delete_room(room->hub, room->code);
    rooms_forget(room);
}
