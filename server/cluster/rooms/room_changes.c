#include "cluster/rooms/room_changes.h"

#include "cluster/rooms/subject_writer.h"

static void begin_match(struct owned_room *room, struct room_change change) {
    struct map *by_match = &room->rooms->by_match;
    map_remove_text(by_match, room->copy.match);
    if (change.length)
        map_add(by_match, change.data, change.length, room);
    room->is_drafting = false;
}

void room_change(struct owned_room *room, struct room_change change) {
    struct own_log *log = &room->rooms->log;
    bool is_awaited = change.kind != CHANGE_RESULT_FILED;
    if (change.kind == CHANGE_OF_MATCH)
        begin_match(room, change);
    room_copy_apply(&room->copy, change);
    if (room->place >= AWAITING_DEED)
        own_log_add(log, room->code, change, false);
    if (room->place >= AWAITING_DEED && is_awaited)
        own_log_await(log);
    if (room->place != IN_LOG && is_awaited)
        subject_note_change(room, change.kind);
}
