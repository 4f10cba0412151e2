#include "cluster/rooms/owned_rooms.h"

#include "base/alloc.h"

#include <stdlib.h>

struct owned_rooms *owned_rooms_create(struct cluster *cluster) {
    struct owned_rooms *rooms = alloc_zeroed(1, sizeof *rooms);
    rooms->cluster = rooms->log.cluster = cluster;
    return rooms;
}

struct owned_room *owned_room_add(struct owned_rooms *rooms, const char *code) {
    struct owned_room *room = alloc_zeroed(1, sizeof *room);
    room->rooms = rooms;
    room->serial = ++rooms->cluster->last_serial;
    text_copy(room->code, sizeof room->code, code);
    map_add_text(&rooms->by_code, room->code, room);
    map_add(&rooms->by_serial, &room->serial, sizeof room->serial, room);
    return room;
}

void owned_room_free(struct owned_room *room) {
    struct owned_rooms *rooms = room->rooms;
    if (map_get_text(&rooms->by_match, room->copy.match) == room)
        map_remove_text(&rooms->by_match, room->copy.match);
    map_remove_text(&rooms->by_code, room->code);
    map_remove(&rooms->by_serial, &room->serial, sizeof room->serial);
    room_copy_free(&room->copy);
    append_cancel(&room->append);
    link_cancel(&room->call);
    pending_write_release(room->pending);
    pending_write_release(room->sent_pending);
    free(room);
}

static void free_room(void *room, void *context) {
    (void)context;
    owned_room_free(room);
}

void owned_rooms_destroy(struct owned_rooms *rooms) {
    map_each(&rooms->by_code, free_room, NULL);
    map_free(&rooms->by_code, NULL);
    map_free(&rooms->by_match, NULL);
    map_free(&rooms->by_serial, NULL);
    own_log_free(&rooms->log);
    link_cancel(&rooms->fence.call);
    room_queue_free(&rooms->unsent);
    room_queue_free(&rooms->settled);
    free(rooms);
}

struct owned_room *owned_room_find(const struct cluster *cluster, uint64_t serial) {
    return map_get(&cluster->rooms->by_serial, &serial, sizeof serial);
}

bool owned_rooms_use_log(const struct owned_rooms *rooms) {
    return rooms->log.exists && rooms->cluster->old_nodes == OLD_NODES_STOPPED;
}

const char *owned_rooms_write_subject(const char *code, char subject[SUBJECT_SIZE]) {
    snprintf(subject, SUBJECT_SIZE, ROOM_SUBJECTS "%s", code);
    return subject;
}

void room_queue_add(struct room_queue *queue, const struct owned_room *room) {
    if (queue->first > queue->serials.length / 2) {
        buffer_drop_front(&queue->serials, queue->first);
        queue->first = 0;
    }
    buffer_append(&queue->serials, &room->serial, sizeof room->serial);
}

struct owned_room *room_queue_first(struct room_queue *queue, const struct owned_rooms *rooms) {
    for (; queue->first < queue->serials.length; queue->first += sizeof(uint64_t)) {
        struct owned_room *room =
            map_get(&rooms->by_serial, queue->serials.data + queue->first, sizeof(uint64_t));
        if (room)
            return room;
    }
    return NULL;
}

struct owned_room *room_queue_take(struct room_queue *queue, const struct owned_rooms *rooms) {
    struct owned_room *room = room_queue_first(queue, rooms);
    if (room)
        queue->first += sizeof(uint64_t);
    return room;
}

void room_queue_free(struct room_queue *queue) {
    buffer_free(&queue->serials);
    queue->first = 0;
}
