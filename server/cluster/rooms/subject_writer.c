#include "cluster/rooms/subject_writer.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "base/log.h"
#include "cluster/directory/directory.h"
#include "cluster/ledger/ledger.h"

#include <inttypes.h>

static struct buffer *begin_record(struct owned_room *room, const char *log) {
    struct cluster *cluster = room->rooms->cluster;
    struct buffer *out = stream_begin_publish(&room->append.publish, ROOM_SUBJECTS, room->code);
    snprintf(room->append.id, sizeof room->append.id, "%s.%" PRIu64, cluster->node,
             ++cluster->last_serial);
    json_write_object(out, NULL);
    json_write_text(out, "id", room->append.id);
    json_write_text(out, "node", cluster->node);
    if (log[0])
        json_write_text(out, "log", log);
    return out;
}

void subject_send_deed(struct owned_room *room, const char *log, bool may_be_raced,
                       void (*done)(struct append *append, bool stored)) {
    json_end_object(begin_record(room, log));
    room->append.publish.rolls_up = room->has_changes_in_subject;
    append_send(room->rooms->cluster->link, &room->append,
                may_be_raced ? &room->rooms->fence : NULL, done);
}

static bool fold_text(struct owned_room *room, const json_t *record, const char *key,
                      enum change_kind kind) {
    bool is_there = json_object_get(record, key);
    if (is_there)
        room_copy_apply(&room->copy, change_with_text(kind, json_text_at(record, key)));
    return is_there;
}

void subject_fold(struct owned_room *room, const json_t *record) {
    struct room_copy *copy = &room->copy;
    fold_text(room, record, "match", CHANGE_OF_MATCH);
    fold_text(room, record, "rows", CHANGE_OF_ROWS);
    bool has_state = fold_text(room, record, "state", CHANGE_OF_STATE);
    if (json_object_get(record, "finish") && copy->result.length == 0)
        json_write_value(&copy->result, NULL, json_object_get(record, "finish"));
    copy->in_ledger |= json_bool_at(record, "shelved");
    copy->is_deleted |= json_bool_at(record, "ended");
    if (has_state || json_object_get(record, "log"))
        text_copy(room->former_log, sizeof room->former_log, json_text_at(record, "log"));
}

static void queue(struct owned_room *room) {
    if (!room->is_queued && !room->is_sending)
        room_queue_add(&room->rooms->unsent, room);
    room->is_queued = true;
}

void subject_note_change(struct owned_room *room, enum change_kind kind) {
    if (kind == CHANGE_OF_MATCH)
        room->journal_sent = 0;
    room->match_unsent |= kind == CHANGE_OF_MATCH;
    room->state_unsent |= kind == CHANGE_OF_STATE;
    room->result_unsent |= kind == CHANGE_OF_RESULT;
    node_await_room(room->rooms->cluster, &room->pending);
    queue(room);
}

void subject_rewrite(struct owned_room *room) {
    room->state_unsent = room->result_unsent = true;
    subject_note_change(room, CHANGE_OF_MATCH);
}

void subject_point_to_log(struct owned_room *room) {
    room->draft_commit = 0;
    queue(room);
}

static void take_acknowledgement(struct append *append, bool stored);

static void end_sending(struct owned_room *room) {
    room->is_sending = false;
    buffer_free(&room->append.publish.data);
    if (room->is_queued)
        room_queue_add(&room->rooms->unsent, room);
}

/* The records may instead be gone because a new owner ended the room. But that owner would first
 * have declared this node dead. So the room is written again only while this node sees its own
 * heartbeats and no such verdict. */
static void restore_lost_records(struct owned_room *room) {
    struct cluster *cluster = room->rooms->cluster;
    if (directory_silence_ms(cluster->directory) > 2 * HEARTBEAT_MS || cluster->fenced) {
        append_send(cluster->link, &room->append, NULL, room->append.done);
        return;
    }
    log_warning("JetStream has lost records of a room; writing it again");
    room->append.last = room->append.found;
    if (room->sent_pending) {
        pending_write_release(room->pending);
        room->pending = room->sent_pending;
        room->sent_pending = NULL;
    }
    end_sending(room);
    subject_rewrite(room);
}

static bool check_stored(struct owned_room *room, bool stored) {
    if (!stored && room->append.found < room->append.last) {
        restore_lost_records(room);
    } else if (!stored) {
        log_warning("another node has taken one of this node's rooms");
        room->rooms->cluster->fenced = true;
    }
    return stored;
}

static void take_acknowledgement(struct append *append, bool stored) {
    struct owned_room *room = CONTAINER_OF(append, struct owned_room, append);
    if (!check_stored(room, stored))
        return;
    pending_write_release(room->sent_pending);
    room->sent_pending = NULL;
    end_sending(room);
}

/* The room's state assumes all the journal rows so far, so it is sent with the last of them. */
static void write_changes(struct owned_room *room, struct buffer *out, size_t length,
                          bool is_last) {
    const struct room_copy *copy = &room->copy;
    if (room->match_unsent)
        json_write_text(out, "match", copy->match);
    if (length)
        json_write_chars(out, "rows", copy->journal.data + room->journal_sent, length);
    if (copy->state.length && room->state_unsent && (is_last || room->match_unsent))
        json_write_chars(out, "state", copy->state.data, copy->state.length);
    if (copy->result.length && room->result_unsent && is_last)
        json_write_raw(out, "finish", copy->result.data, copy->result.length);
    if (copy->in_ledger)
        json_write_bool(out, "shelved", true);
    if (copy->is_deleted)
        json_write_bool(out, "ended", true);
    json_end_object(out);
}

static void send_changes(struct owned_room *room) {
    size_t unsent = room->copy.journal.length - room->journal_sent;
    /* A crowd's state and a record's worth of rows would not fit one message together. */
    bool has_large_state = room->state_unsent && room->copy.state.length > PAYLOAD_BYTES / 2;
    size_t length =
        has_large_state && room->match_unsent
            ? 0
            : ledger_fitting_rows(buffer_text(&room->copy.journal) + room->journal_sent, unsent);
    bool is_last = length == unsent && !(has_large_state && length);
    if (is_last)
        room->former_log[0] = '\0';
    write_changes(room, begin_record(room, room->former_log), length, is_last);
    room->append.publish.rolls_up =
        room->has_changes_in_subject && is_last && room->match_unsent && room->state_unsent;
    room->has_changes_in_subject = room->is_sending = true;
    room->journal_sent += length;
    room->match_unsent = false;
    room->is_queued = !is_last;
    if (is_last) {
        room->state_unsent = room->result_unsent = false;
        room->sent_pending = room->pending;
        room->pending = NULL;
    }
    append_send(room->rooms->cluster->link, &room->append, NULL, take_acknowledgement);
}

static void take_deed(struct append *append, bool stored) {
    struct owned_room *room = CONTAINER_OF(append, struct owned_room, append);
    if (!check_stored(room, stored))
        return;
    room->place = IN_LOG;
    room->has_changes_in_subject = room->is_queued = false;
    pending_write_release(room->pending);
    room->pending = NULL;
    end_sending(room);
    if (room->stage == ROOM_ARRIVING)
        room_queue_add(&room->rooms->settled, room);
}

static void send_deed(struct owned_room *room) {
    room->is_sending = true;
    subject_send_deed(room, room->rooms->cluster->node, true, take_deed);
}

void subjects_flush(struct owned_rooms *rooms) {
    for (struct owned_room *room; (room = room_queue_take(&rooms->unsent, rooms));) {
        room->is_queued = false;
        if (room->place < AWAITING_DEED)
            send_changes(room);
        else if (room->draft_commit == 0)
            send_deed(room);
    }
}
