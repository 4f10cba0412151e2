#include "cluster/rooms/release.h"

#include "base/alloc.h"

static void finish(struct owned_room *room) {
    if (room->place != IN_SUBJECT)
        own_log_add(&room->rooms->log, room->code, (struct room_change){.kind = CHANGE_FORGOTTEN},
                    false);
    room->stage = ROOM_RELEASED;
    room_queue_add(&room->rooms->settled, room);
}

static void take_first(struct link_call *call, const json_t *answer);

static void read_first(struct owned_room *room) {
    char subject[SUBJECT_SIZE];
    stream_read_next(room->rooms->cluster->link, &room->call, ROOMS_STREAM,
                     owned_rooms_write_subject(room->code, subject), 1, take_first);
}

static void take_deletion(struct link_call *call, const json_t *answer) {
    struct owned_room *room = CONTAINER_OF(call, struct owned_room, call);
    if (stream_answer_error(answer)) {
        read_first(room);
        link_call_later(call->link, call, take_first);
    } else if (room->deleting == room->append.last) {
        finish(room);
    } else {
        read_first(room);
    }
}

/* The oldest goes first, or an earlier deed would be the last one again. */
static void take_first(struct link_call *call, const json_t *answer) {
    struct owned_room *room = CONTAINER_OF(call, struct owned_room, call);
    room->deleting = stream_answer_sequence(answer);
    if (room->deleting == 0 || room->deleting > room->append.last)
        finish(room);
    else
        stream_delete_record(call->link, call, ROOMS_STREAM, room->deleting, take_deletion);
}

static void take_purge(struct link_call *call, const json_t *answer) {
    (void)answer;
    finish(CONTAINER_OF(call, struct owned_room, call));
}

/* A purge costs JetStream as much as ten deletions, and more the more rooms there are. */
void release_room(struct owned_room *room) {
    char subject[SUBJECT_SIZE];
    if (room->has_changes_in_subject)
        stream_purge(room->rooms->cluster->link, &room->call, ROOMS_STREAM,
                     owned_rooms_write_subject(room->code, subject), room->append.last + 1,
                     take_purge);
    else
        read_first(room);
}
