#include "cluster/owned_rooms.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "base/log.h"
#include "cluster/directory.h"
#include "cluster/ledger.h"
#include "cluster/ledger_transfer.h"
#include "cluster/takeover.h"

#include <inttypes.h>
#include <stdlib.h>

/* A takeover reads record by record, so they are rolled up into one from time to time: seldom
 * enough that this at most doubles what is written. */
enum { ROLL_UP_RECORDS = 128, ROLL_UP_BYTES_A_RECORD = 256 };

struct owned_rooms *owned_rooms_create(struct cluster *cluster) {
    struct owned_rooms *rooms = alloc_zeroed(1, sizeof *rooms);
    rooms->cluster = cluster;
    takeover_sweep_soon(rooms);
    return rooms;
}

struct owned_room *owned_room_add(struct owned_rooms *rooms, const char *code) {
    struct owned_room *room = alloc_zeroed(1, sizeof *room);
    room->rooms = rooms;
    room->append.stream = ROOMS_STREAM;
    room->serial = ++rooms->cluster->last_serial;
    text_copy(room->code, sizeof room->code, code);
    map_add_text(&rooms->by_code, room->code, room);
    map_add(&rooms->by_serial, &room->serial, sizeof room->serial, room);
    return room;
}

static void begin_match(struct owned_room *room, const char *match) {
    map_remove_text(&room->rooms->by_match, room->match);
    text_copy(room->match, sizeof room->match, match);
    if (room->match[0])
        map_add_text(&room->rooms->by_match, room->match, room);
    buffer_free(&room->journal);
    json_decref(room->finish);
    room->finish = NULL;
    room->journal_sent = 0;
}

void owned_room_free(struct owned_room *room) {
    begin_match(room, "");
    map_remove_text(&room->rooms->by_code, room->code);
    map_remove(&room->rooms->by_serial, &room->serial, sizeof room->serial);
    append_cancel(&room->append);
    link_cancel(&room->call);
    ledger_transfer_free(room->transfers);
    ledger_transfer_free(room->sent_transfers);
    pending_write_release(room->pending);
    pending_write_release(room->sent_pending);
    seekers_free(room->seekers);
    free(room->state);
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
    seekers_free(rooms->answered);
    json_decref(rooms->orphans);
    link_cancel(&rooms->listing);
    timers_cancel(&rooms->cluster->timers, &rooms->sweep);
    free(rooms);
}

static void set_state(struct owned_room *room, const char *state) {
    free(room->state);
    room->state = alloc_text(state);
}

void owned_room_fold(struct owned_room *room, json_t *record) {
    if (json_object_get(record, "match"))
        begin_match(room, json_text_at(record, "match"));
    if (json_object_get(record, "state"))
        set_state(room, json_text_at(record, "state"));
    if (json_object_get(record, "finish") && !room->finish)
        room->finish = json_incref(json_object_get(record, "finish"));
    buffer_append_text(&room->journal, json_text_at(record, "rows"));
    room->journal_sent = room->journal.length;
    room->in_ledger |= json_bool_at(record, "shelved");
    if (json_bool_at(record, "ended"))
        room->ending = ENDING_DELETE;
    room->records++;
}

static void queue(struct owned_room *room) {
    if (room->is_queued || room->is_sending)
        return;
    room->is_queued = true;
    room->next_queued = room->rooms->queued;
    room->rooms->queued = room;
}

static void note_write(struct owned_room *room) {
    struct cluster *cluster = room->rooms->cluster;
    if (room->pending)
        cluster->pending_writes.written++;
    else
        room->pending = pending_writes_add(&cluster->pending_writes, cluster->now_ms);
    queue(room);
}

void owned_room_rewrite(struct owned_room *room) {
    room->state_unsent = room->match_unsent = true;
    room->finish_unsent = room->finish;
    room->journal_sent = 0;
    note_write(room);
}

void owned_room_end(struct owned_room *room, enum room_ending ending) {
    room->ending = ending;
    room->in_ledger |= ending == ENDING_REST;
    note_write(room);
}

static struct owned_room *find_open(const struct map *map, const char *key) {
    struct owned_room *room = map_get_text(map, key);
    return room && room->is_open && !room->ending ? room : NULL;
}

void owned_rooms_save(struct owned_rooms *rooms, const json_t *arguments) {
    struct owned_room *room = find_open(&rooms->by_code, json_text_at(arguments, "code"));
    if (!room)
        return;
    if (strcmp(room->match, json_text_at(arguments, "match")) != 0) {
        begin_match(room, json_text_at(arguments, "match"));
        room->match_unsent = true;
    }
    set_state(room, json_text_at(arguments, "state"));
    room->state_unsent = true;
    note_write(room);
    if (json_bool_at(arguments, "resting"))
        owned_room_end(room, ENDING_REST);
}

void owned_rooms_delete(struct owned_rooms *rooms, const json_t *arguments) {
    struct owned_room *room = find_open(&rooms->by_code, json_text_at(arguments, "code"));
    if (room)
        owned_room_end(room, ENDING_DELETE);
}

void owned_rooms_renew_spare(struct owned_rooms *rooms, const char *code) {
    struct owned_room *room = find_open(&rooms->by_code, code);
    if (!room)
        return;
    room->is_kept = room->in_ledger = room->spare_unsent = true;
    note_write(room);
}

void owned_rooms_append(struct owned_rooms *rooms, const char *match, const char *rows,
                        size_t length) {
    struct owned_room *room = find_open(&rooms->by_match, match);
    if (!room)
        return;
    buffer_append(&room->journal, rows, length);
    note_write(room);
}

void owned_rooms_finish_match(struct owned_rooms *rooms, const json_t *arguments) {
    struct owned_room *room = find_open(&rooms->by_match, json_text_at(arguments, "match"));
    if (!room)
        return;
    json_t *finish = json_deep_copy(arguments);
    json_decref(room->finish);
    room->finish = finish;
    room->finish_unsent = true;
    room->spare_unsent = room->is_kept;
    ledger_transfer_add_match(&room->transfers, room);
    note_write(room);
}

struct buffer *owned_room_begin_record(struct owned_room *room) {
    struct cluster *cluster = room->rooms->cluster;
    struct buffer *out = stream_begin_publish(&room->append.publish, ROOM_SUBJECTS, room->code);
    snprintf(room->append.id, sizeof room->append.id, "%s.%" PRIu64, cluster->node,
             ++cluster->last_serial);
    json_write_object(out, NULL);
    json_write_text(out, "id", room->append.id);
    json_write_text(out, "node", cluster->node);
    return out;
}

static void take_purge(struct link_call *call, const json_t *answer) {
    (void)answer;
    takeover_room_ended(CONTAINER_OF(call, struct owned_room, call));
}

static void purge_subject(void *cluster, uint64_t serial, const json_t *answer) {
    (void)answer;
    struct owned_rooms *rooms = ((struct cluster *)cluster)->rooms;
    struct owned_room *room = map_get(&rooms->by_serial, &serial, sizeof serial);
    if (room)
        stream_purge(rooms->cluster->link, &room->call, ROOMS_STREAM, room->append.publish.subject,
                     room->append.last + 1, take_purge);
}

static void close_subject(struct owned_room *room) {
    struct cluster *cluster = room->rooms->cluster;
    directory_drop_room(cluster->directory, room->code);
    if (room->in_ledger)
        ledger_transfer_room(room, (struct store_reply){purge_subject, cluster, room->serial});
    else
        purge_subject(cluster, room->serial, NULL);
}

static void take_acknowledgement(struct append *append, bool stored);

/* The records may instead be gone because a new owner ended the room and purged it. But that owner
 * would first have declared this node dead. So the room is written again only while this node sees
 * its own heartbeats and no such verdict. */
static void restore_lost_records(struct owned_room *room) {
    struct cluster *cluster = room->rooms->cluster;
    if (directory_silence_ms(cluster->directory) > 2 * HEARTBEAT_MS || cluster->fenced) {
        append_send(cluster->link, &room->append, take_acknowledgement);
        return;
    }
    log_warning("JetStream has lost records of a room; writing it again");
    room->append.last = room->append.found;
    ledger_transfer_join(&room->sent_transfers, room->transfers);
    room->transfers = room->sent_transfers;
    room->sent_transfers = NULL;
    if (room->sent_pending) {
        pending_write_release(room->pending);
        room->pending = room->sent_pending;
        room->sent_pending = NULL;
    }
    room->is_sending = false;
    owned_room_rewrite(room);
}

static void take_acknowledgement(struct append *append, bool stored) {
    struct owned_room *room = CONTAINER_OF(append, struct owned_room, append);
    if (!stored && append->found < append->last) {
        restore_lost_records(room);
        return;
    }
    if (!stored) {
        log_warning("another node has written to the journal of one of this node's rooms");
        room->rooms->cluster->fenced = true;
        return;
    }
    /* Only once the record is stored: a node that has lost the room must not put a result on a
     * leaderboard. */
    ledger_transfer_submit(room->sent_transfers, room, room->sent_pending);
    room->sent_transfers = NULL;
    if (room->spare_sent && room->state && !room->ending)
        ledger_transfer_spare(room, room->sent_pending);
    room->spare_sent = false;
    pending_write_release(room->sent_pending);
    room->sent_pending = NULL;
    buffer_free(&append->publish.data);
    room->is_sending = !room->pending && room->ending;
    if (room->pending)
        queue(room);
    else if (room->ending)
        close_subject(room);
}

static bool should_roll_up(const struct owned_room *room) {
    return room->state && room->records >= ROLL_UP_RECORDS &&
           room->journal.length <= PAYLOAD_BYTES &&
           room->records * ROLL_UP_BYTES_A_RECORD >= room->journal.length;
}

/* The room's state assumes all the journal rows so far, so it is sent with the last of them. */
static bool write_changes(struct owned_room *room, struct buffer *out) {
    size_t unsent = room->journal.length - room->journal_sent;
    const char *rows = buffer_text(&room->journal) + room->journal_sent;
    size_t length = ledger_fitting_rows(rows, unsent);
    bool is_last = length == unsent;
    if (room->match_unsent)
        json_write_text(out, "match", room->match);
    if (length)
        json_write_chars(out, "rows", rows, length);
    if (room->state && room->state_unsent && (is_last || room->match_unsent))
        json_write_text(out, "state", room->state);
    if (room->finish && room->finish_unsent && is_last)
        json_write_value(out, "finish", room->finish);
    if (room->in_ledger)
        json_write_bool(out, "shelved", true);
    if (room->ending == ENDING_DELETE)
        json_write_bool(out, "ended", true);
    room->journal_sent += length;
    room->match_unsent = false;
    return is_last;
}

static void send_changes(struct owned_room *room) {
    bool rolls_up = should_roll_up(room);
    room->is_sending = true;
    if (rolls_up) {
        owned_room_rewrite(room);
        room->records = 0;
    }
    struct buffer *out = owned_room_begin_record(room);
    if (write_changes(room, out)) {
        room->spare_sent |= room->spare_unsent;
        room->state_unsent = room->finish_unsent = room->spare_unsent = false;
        room->sent_transfers = room->transfers;
        room->sent_pending = room->pending;
        room->transfers = NULL;
        room->pending = NULL;
    }
    json_end_object(out);
    room->records++;
    room->append.publish.rolls_up = rolls_up;
    append_send(room->rooms->cluster->link, &room->append, take_acknowledgement);
}

void owned_rooms_flush(struct owned_rooms *rooms) {
    while (rooms->queued) {
        struct owned_room *room = rooms->queued;
        rooms->queued = room->next_queued;
        room->is_queued = false;
        send_changes(room);
    }
}
