#include "rooms/room/settle.h"

#include "rooms/room/ending.h"
#include "rooms/room/host.h"
#include "rooms/room/presence.h"
#include "rooms/room/seats.h"
#include "rooms/room/setup.h"
#include "rooms/room/start.h"

static void choose_payer(struct room *room) {
    const struct member *member = room->host && room->host->listener ? room->host : room->members;
    while (member && !member->listener)
        member = member->next;
    if (!member)
        return;
    struct payer payer = *member->listener->payer;
    if (payer.address != room->channel.payer.address) {
        holdings_change(room_holdings(room), room->channel.payer.address, -1);
        holdings_change(room_holdings(room), payer.address, 1);
    }
    room->channel.payer = payer;
}

static void describe_seats(struct room *room) {
    audience away = 0;
    room->play.bot_seats = 0;
    FOR_EACH_MEMBER(member, room) {
        if (!member->in_match || member->listener)
            continue;
        if (member_is_person(member))
            away |= AUDIENCE_OF(member->seat);
        else
            room->play.bot_seats |= AUDIENCE_OF(member->seat);
        room->play.lineup[member->seat].level = member->level;
    }
    play_note_absences(&room->play, away);
}

/* A deleted or banned player takes their title with them. */
static void fill_title(struct room *room) {
    if (room->title[0] || !room->host)
        return;
    room_set_title(room, room->host->person->player->name);
    room->namesake = room->host->person;
    room_mark(room, CHANGE_ROOM);
}

void settle_room(struct room *room) {
    setup_settle(room);
    /* A late arrival brings the match up to the present, which may end it. */
    do {
        ending_settle(room);
        seats_fill(room);
    } while (room->play.ended);
    describe_seats(room);
    seats_number_line(room);
    presence_hold_seats(room);
    host_settle(room);
    fill_title(room);
    choose_payer(room);
    start_settle(room);
}
