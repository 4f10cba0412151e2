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
    json_t *data =
        json_pack("{ss ss ss sb so ss}", "room", room->code, "title", room->title, "game",
                  room_game(room)->id, "private", room->is_private || room->password, "player",
                  identity_to_json(player), "owner", room->owner->player->id);
    storage_write(room->hub, "add_to_feed",
                  json_pack("{ss ss so sI}", "type", "room.alive", "subject", room->code, "data",
                            data, "at", (json_int_t)hub_unix_ms(room->hub)),
                  NULL, 0);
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
