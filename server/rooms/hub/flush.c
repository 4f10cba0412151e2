#include "rooms/hub/flush.h"

#include "base/alloc.h"
#include "rooms/hub/kept.h"
#include "rooms/hub/linger.h"
#include "rooms/hub/lobby.h"
#include "rooms/hub/rooms.h"
#include "rooms/hub/tables.h"
#include "rooms/play/bots.h"
#include "rooms/play/look_ahead.h"
#include "rooms/play/moves.h"
#include "rooms/room/announce.h"
#include "rooms/room/settle.h"
#include "rooms/room/start.h"

static enum outcome use_deal(struct room *room, struct deal *deal) {
    struct hub *hub = room->hub;
    struct payer payer_before = hub->payer;
    hub->payer = deal->payer;
    enum outcome outcome = !deal->body ? OUTCOME_REFUSED
                           : deal->for_start
                               ? start_take_deal(room, deal, &deal->why)
                               : outcome_of(moves_take_deal(&room->play, deal, &deal->why));
    hub->payer = payer_before;
    if (outcome == OUTCOME_REFUSED && deal->for_start)
        start_give_up(room);
    return outcome;
}

static void flush_room(struct room *room) {
    enum { SETTLED = CHANGE_STATE | CHANGE_CROWD | CHANGE_PRESENCE | CHANGE_ALL };
    struct channel *channel = &room->channel;
    if (channel->changes & SETTLED) {
        settle_room(room);
        tables_settle(room);
        linger_settle(room);
        lobby_settle(room);
        kept_settle(room);
    }
    announce_changes(room, channel->changes);
    if (channel->changes & (CHANGE_SNAPSHOT | CHANGE_PRESENCE | CHANGE_ALL))
        look_ahead_settle(&room->play);
    bots_settle(&room->play);
    if (channel->changes & CHANGE_UNSAVED)
        rooms_save_this_turn(room);
    channel_unqueue(channel);
}

/* Its requester is answered after all that it caused. Then bots and starts may go on. */
static void conclude_deal(struct room *room) {
    struct deal *deal = room->play.deal;
    enum outcome outcome = use_deal(room, deal);
    if (outcome == OUTCOME_PENDING)
        return;
    flush_room(room);
    rooms_answer_deal(room, outcome == OUTCOME_DONE ? NULL : &deal->why);
    room_mark(room, CHANGE_STATE);
}

void flush_changed_rooms(struct hub *hub) {
    while (hub->changed) {
        struct room *room = CONTAINER_OF(hub->changed, struct room, channel);
        bool dealt = (room->channel.changes & CHANGE_DEAL) && !hub->stopping;
        flush_room(room);
        if (dealt)
            conclude_deal(room);
    }
}
