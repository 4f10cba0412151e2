#include "rooms/room/keeping.h"

#include "rooms/common/storage.h"
#include "rooms/room/ending.h"
#include "rooms/room/members.h"

#include <stdlib.h>

void keeping_begin(struct room *room) {
    if (room->keeping)
        return;
    room->keeping = alloc_zeroed(1, sizeof *room->keeping);
    room->keeping->room = room;
    room->quick = false;
    FOR_EACH_MEMBER(member, room) {
        member->person->visit_noted = false;
        if (member->listener)
            keeping_note_visit(member->person);
    }
    room_mark(room, CHANGE_ROOM);
}

void keeping_end(struct room *room) {
    if (!room->keeping)
        return;
    timers_cancel(&room->hub->timers, &room->keeping->next_visit);
    free(room->keeping);
    room->keeping = NULL;
    room_mark(room, CHANGE_ROOM);
}

bool keeping_check_game(const struct game_terms *terms, struct refusal *why) {
    return !terms->daily || refuse(why, "no_kept_daily", NULL,
                                   "the daily board is played alone, and not in a kept room");
}

/* Whoever finds their seat still held has only reloaded, or lost the server for a moment. */
static bool is_reconnecting(const struct room *room, const struct identity *player) {
    const struct member *member = members_find(room, player->id);
    return member && !member->hold_expired && !room->keeping->has_rested;
}

void keeping_note_arrival(struct room *room, const struct identity *player) {
    if (!room->keeping || room_is_attended(room) || is_reconnecting(room, player))
        return;
    room->keeping->has_rested = false;
    room_mark(room, CHANGE_UNSAVED);
    json_t *data = json_pack("{ss ss sb s{ss} ss}", "room", room->code, "game", room_game(room)->id,
                             "private", room->is_private || room->password, "player", "id",
                             player->id, "owner", room->owner->player->id);
    storage_write_first(room->hub, "add_to_feed",
                        json_pack("{ss ss so sI}", "type", "room.alive", "subject", room->code,
                                  "data", data, "at", (json_int_t)hub_unix_ms(room->hub)),
                        NULL);
}

void keeping_note_visit(struct person *person) {
    const struct room *room = person->room;
    if (!room->keeping || person->visit_noted || person->player->guest)
        return;
    person->visit_noted = true;
    storage_write_first(room->hub, "visit_kept_room",
                        json_pack("{ss ss sI}", "code", room->code, "player", person->player->id,
                                  "at", (json_int_t)hub_unix_ms(room->hub)),
                        NULL);
}

void keeping_note_removal(const struct person *person) {
    const struct room *room = person->room;
    if (room->keeping)
        storage_write_first(room->hub, "bar_from_kept_room",
                            json_pack("{ss ss sb}", "code", room->code, "player",
                                      person->player->id, "removed", person->removed),
                            NULL);
}

void keeping_clear_seats(struct room *room) {
    for (struct member *member = room->members, *next; member; member = next) {
        next = member->next;
        if (!member->is_bot)
            members_remove(member);
    }
    FOR_EACH_PERSON(person, room)
        person->stranger = false;
    ending_clear(room);
}

void keeping_lift_measures(struct room *room) {
    room->locked &= !room->locked_for_now;
    FOR_EACH_PERSON(person, room) {
        person->muted &= !person->muted_for_now;
        if (person->removed && person->removed_for_now) {
            person->removed = false;
            keeping_note_removal(person);
        }
    }
}

/* Played alone, or open to whoever comes, so that it needs none of those who have gone. */
static bool has_board_that_can_wait(const struct room *room) {
    const struct play *play = &room->play;
    return play_is_on(play) && !play->rated && !members_are_strangers(room) &&
           (play->lineup_count == 1 || play->match->terms.late_join);
}

void keeping_end_evening(struct room *room) {
    keeping_lift_measures(room);
    room_mark(room, CHANGE_ROOM);
    if (!has_board_that_can_wait(room))
        keeping_clear_seats(room);
}
