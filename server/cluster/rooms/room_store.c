#include "cluster/rooms/room_store.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "cluster/rooms/filings.h"
#include "cluster/rooms/room_changes.h"

static struct owned_room *find_open(const struct map *map, const char *key) {
    struct owned_room *room = map_get_text(map, key);
    return room && room->stage == ROOM_OPEN ? room : NULL;
}

void room_store_append(struct owned_rooms *rooms, const char *match, const char *rows,
                       size_t length) {
    struct owned_room *room = find_open(&rooms->by_match, match);
    if (room)
        room_change(room, (struct room_change){CHANGE_OF_ROWS, rows, length});
}

void room_store_save(struct owned_rooms *rooms, const struct saved_room *saved) {
    struct owned_room *room = find_open(&rooms->by_code, saved->code);
    if (!room)
        return;
    if (strcmp(room->copy.match, saved->match) != 0)
        room_change(room, change_with_text(CHANGE_OF_MATCH, saved->match));
    room_change(room, change_with_text(CHANGE_OF_STATE, saved->state));
    if (saved->resting) {
        room_change(room, (struct room_change){.kind = CHANGE_IN_LEDGER});
        filings_add_ending(room);
    }
}

void room_store_finish_match(struct owned_rooms *rooms, const json_t *result) {
    struct owned_room *room = find_open(&rooms->by_match, json_text_at(result, "match"));
    if (!room)
        return;
    struct buffer text = {0};
    json_write_value(&text, NULL, result);
    room_change(room, (struct room_change){CHANGE_OF_RESULT, text.data, text.length});
    buffer_free(&text);
    filings_add_result(room);
    if (room->is_kept)
        filings_add_spare(room);
}

void room_store_delete(struct owned_rooms *rooms, const char *code) {
    struct owned_room *room = find_open(&rooms->by_code, code);
    if (!room)
        return;
    room_change(room, (struct room_change){.kind = CHANGE_DELETED});
    filings_add_ending(room);
}

void room_store_renew_spare(struct owned_rooms *rooms, const char *code) {
    struct owned_room *room = find_open(&rooms->by_code, code);
    if (!room)
        return;
    room->is_kept = true;
    room_change(room, (struct room_change){.kind = CHANGE_IN_LEDGER});
    filings_add_spare(room);
}
