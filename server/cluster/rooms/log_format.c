#include "cluster/rooms/log_format.h"

#include "base/alloc.h"
#include "cluster/shared/little_endian.h"

#include <stdlib.h>

enum { VERSION = 1, HEAD_BYTES = 1 + 1 + 8 };
enum { CODE_BYTES = 6, ENTRY_HEAD_BYTES = 1 + CODE_BYTES + 4, TO_DRAFT = 0x80 };

void log_write_head(struct buffer *record, unsigned flags, uint64_t number) {
    char head[HEAD_BYTES] = {VERSION, (char)flags};
    put_number(head + 2, number, 8);
    buffer_append(record, head, sizeof head);
}

bool log_is_fence(const struct buffer *record) {
    return record->length < HEAD_BYTES || (record->data[1] & LOG_FENCE);
}

void log_write_entry(struct buffer *commit, const char *code, struct room_change change,
                     bool to_draft) {
    char *head = buffer_reserve(commit, ENTRY_HEAD_BYTES + change.length);
    put_number(head, change.kind | (to_draft ? TO_DRAFT : 0), 1);
    memcpy(head + 1, code, CODE_BYTES);
    put_number(head + 1 + CODE_BYTES, change.length, 4);
    commit->length += ENTRY_HEAD_BYTES;
    buffer_append(commit, change.data, change.length);
}

static void free_room(void *value) {
    struct logged_room *room = value;
    room_copy_free(&room->copy);
    room_copy_free(&room->draft);
    free(room);
}

static void begin_draft(struct log_contents *contents, struct logged_room *room, const char *code) {
    if (!room) {
        room = alloc_zeroed(1, sizeof *room);
        memcpy(room->code, code, CODE_BYTES);
        map_add(&contents->rooms, code, CODE_BYTES, room);
    }
    room_copy_free(&room->draft);
    room->draft_run = contents->run;
}

static void finish_draft(struct logged_room *room) {
    room_copy_free(&room->copy);
    room->copy = room->draft;
    room->copy_run = room->draft_run;
    room->draft = (struct room_copy){0};
    room->draft_run = 0;
}

static void apply(struct log_contents *contents, const char *code, struct room_change change,
                  bool to_draft) {
    struct logged_room *room = map_get(&contents->rooms, code, CODE_BYTES);
    if (change.kind == CHANGE_DRAFT_BEGUN)
        begin_draft(contents, room, code);
    else if (room && change.kind == CHANGE_FORGOTTEN)
        free_room(map_remove(&contents->rooms, code, CODE_BYTES));
    else if (!room || (to_draft ? room->draft_run : room->copy_run) != contents->run)
        return;
    else if (change.kind == CHANGE_DRAFT_DONE)
        finish_draft(room);
    else
        room_copy_apply(to_draft ? &room->draft : &room->copy, change);
}

static enum log_reading apply_commit(struct log_contents *contents) {
    const char *at = contents->commit.data;
    for (size_t left = contents->commit.length; left >= ENTRY_HEAD_BYTES;) {
        unsigned kind = (uint8_t)at[0] & (TO_DRAFT - 1);
        size_t length = get_number(at + 1 + CODE_BYTES, 4);
        if (kind >= CHANGE_KIND_COUNT || length > left - ENTRY_HEAD_BYTES)
            return LOG_IS_NEWER;
        apply(contents, at + 1, (struct room_change){kind, at + ENTRY_HEAD_BYTES, length},
              (uint8_t)at[0] & TO_DRAFT);
        at += ENTRY_HEAD_BYTES + length;
        left -= ENTRY_HEAD_BYTES + length;
    }
    return LOG_GOES_ON;
}

enum log_reading log_contents_take(struct log_contents *contents, const char *record,
                                   size_t length) {
    if (length < HEAD_BYTES || record[0] != VERSION)
        return LOG_IS_NEWER;
    unsigned flags = (uint8_t)record[1];
    uint64_t number = get_number(record + 2, 8);
    if (flags & LOG_FENCE)
        return LOG_HAS_ENDED;
    if (number <= contents->number)
        return LOG_GOES_ON;
    if (number != contents->number + 1 || contents->run == 0) {
        contents->run++;
        contents->is_in_commit = false;
    }
    contents->number = number;
    if (flags & LOG_BEGINS_COMMIT) {
        contents->commit.length = 0;
        contents->is_in_commit = true;
    }
    if (!contents->is_in_commit)
        return LOG_GOES_ON;
    buffer_append(&contents->commit, record + HEAD_BYTES, length - HEAD_BYTES);
    contents->is_in_commit = !(flags & LOG_ENDS_COMMIT);
    return contents->is_in_commit ? LOG_GOES_ON : apply_commit(contents);
}

const struct room_copy *log_contents_find(const struct log_contents *contents, const char *code) {
    const struct logged_room *room = map_get_text(&contents->rooms, code);
    return room && room->copy_run ? &room->copy : NULL;
}

void log_contents_free(struct log_contents *contents) {
    map_free(&contents->rooms, free_room);
    buffer_free(&contents->commit);
}
