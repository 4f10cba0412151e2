/* What the hub writes of its rooms. A write to a room that is not open here is dropped. */
#ifndef CLUSTER_ROOM_STORE_H
#define CLUSTER_ROOM_STORE_H

#include "cluster/rooms/owned_rooms.h"

void room_store_append(struct owned_rooms *rooms, const char *match, const char *rows,
                       size_t length);
void room_store_save(struct owned_rooms *rooms, const struct saved_room *saved);
void room_store_finish_match(struct owned_rooms *rooms, const json_t *result);
void room_store_delete(struct owned_rooms *rooms, const char *code);
void room_store_renew_spare(struct owned_rooms *rooms, const char *code);

#endif
