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

static bool choose_shared(const struct room *room, struct game_choice *choice,
                          struct refusal *why) {
    const struct match *match = play_is_on(&room->play) ? room->play.match : NULL;
    return game_choice_with_friends(match ? match->game : room->next.game,
                                    match ? match->options : room->next.options, choice, why);
}

/* Frees the choice if a match in play refuses it. */
static bool share_match(struct room *room, struct game_choice *choice, struct refusal *why) {
    struct game_input input = {.kind = INPUT_OPTIONS, .seat = NO_SEAT, .body = choice->options};
    if (!play_is_on(&room->play) || play_input(&room->play, input, why))
        return true;
    game_choice_free(choice);
    return false;
}

bool setup_invite(struct room *room, bool on_arrival, struct refusal *why) {
    ending_catch_up(room);
    if (room_terms(room)->max_seats > 1)
        return true;
    struct game_choice choice;
    if (!start_check_not_owners_board(room, why) || !choose_shared(room, &choice, why))
        return false;
    if (on_arrival)
        game_choice_free(&choice);
    else if (share_match(room, &choice, why))
        setup_adopt(room, choice, false);
    else
        return false;
    room->invited = on_arrival;
    room_mark(room, CHANGE_STATE | CHANGE_UNSAVED);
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
    struct game_choice choice;
    if (room_terms(room)->max_seats > 1 || !choose_shared(room, &choice, &why) ||
        !share_match(room, &choice, &why))
        return;
    if (room->play.match) { /* A result stays up. */
        room_set_next(room, choice);
        room_mark(room, CHANGE_ROOM);
    } else {
        setup_adopt(room, choice, false);
    }
}
