#include "rooms/room/setup.h"

#include "rooms/room/ending.h"
#include "rooms/room/members.h"
#include "rooms/room/start.h"

void setup_adopt(struct room *room, struct game_choice choice, bool at_once) {
    room_set_next(room, choice);
    room->quick = false;
    if (at_once || !play_is_on(&room->play))
        ending_clear(room);
    room_mark(room, CHANGE_ROOM);
}

enum sharing { SHARE_NOW, SHARE_CHECK_ONLY, SHARE_KEEPING_RESULT };

static bool share_game(struct room *room, enum sharing how, struct refusal *why) {
    bool later = how == SHARE_CHECK_ONLY;
    bool playing = play_is_on(&room->play);
    struct game_choice choice;
    if (!game_choice_with_friends(playing ? room->play.match->game : room->next.game,
                                  playing ? room->play.match->options : room->next.options, &choice,
                                  why))
        return false;
    struct game_input input = {.kind = INPUT_OPTIONS, .seat = NO_SEAT, .body = choice.options};
    if (later || (playing && !play_input(&room->play, input, why))) {
        game_choice_free(&choice);
        return later;
    }
    if (how == SHARE_KEEPING_RESULT && room->play.match) {
        room_set_next(room, choice);
        room_mark(room, CHANGE_ROOM);
    } else {
        setup_adopt(room, choice, false);
    }
    return true;
}

bool setup_invite(struct room *room, bool on_arrival, struct refusal *why) {
    ending_catch_up(room);
    if (room_terms(room)->max_seats > 1)
        return true;
    if (!start_check_not_owners_board(room, why) ||
        !share_game(room, on_arrival ? SHARE_CHECK_ONLY : SHARE_NOW, why))
        return false;
    room->invited = on_arrival;
    room_mark(room, CHANGE_UNSAVED);
    return true;
}

static int count_would_be_players(const struct room *room) {
    int count = 0;
    FOR_EACH_MEMBER(member, room)
        count += member_is_person(member) && member->wants_seat;
    return count;
}

void setup_settle(struct room *room) {
    if (!room->invited || room->play.deal || count_would_be_players(room) < 2)
        return;
    room->invited = false;
    room_mark(room, CHANGE_UNSAVED);
    /* The host may have gone on to a game that takes no friends, and then they watch. */
    struct refusal why;
    ending_catch_up(room);
    if (room_terms(room)->max_seats == 1)
        share_game(room, SHARE_KEEPING_RESULT, &why);
}
