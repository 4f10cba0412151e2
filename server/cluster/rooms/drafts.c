#include "cluster/rooms/drafts.h"

#include "base/alloc.h"
#include "base/log.h"
#include "cluster/directory/directory.h"
#include "cluster/rooms/subject_writer.h"

#include <stdlib.h>

/* What each commit takes besides its moves, as a part of the log's least growth: people wait for a
 * room that moves, but for no checkpoint. */
enum { MOVING_PART = 16, CHECKPOINT_PART = 64 };
/* A checkpoint is due once the log has grown by that least, and by twice what the last one wrote.
 * This takes a deleted player's name out of a quiet log too. */
enum { CHECKPOINT_INTERVAL_MS = 600000 };

struct drafts {
    struct owned_rooms *rooms;
    struct room_queue moving, checkpoint, awaiting_commit;
    bool has_moved_all;

    enum { CHECKPOINT_NONE, CHECKPOINT_WRITING, CHECKPOINT_STORING } stage;
    uint64_t first_sequence, last_commit;
    size_t checkpoint_bytes, weight_before;
    int64_t ended_ms;
    uint64_t losses, loss_check; /* Those of the log that it mends. */
};

struct drafts *drafts_create(struct owned_rooms *rooms) {
    struct drafts *drafts = alloc_zeroed(1, sizeof *drafts);
    drafts->rooms = rooms;
    drafts->ended_ms = rooms->cluster->now_ms;
    return drafts;
}

void drafts_destroy(struct drafts *drafts) {
    room_queue_free(&drafts->moving);
    room_queue_free(&drafts->checkpoint);
    room_queue_free(&drafts->awaiting_commit);
    free(drafts);
}

static void add(struct owned_room *room, enum change_kind kind, const char *data, size_t length) {
    own_log_add(&room->rooms->log, room->code, (struct room_change){kind, data, length}, true);
}

static void finish_draft(struct owned_room *room) {
    const struct room_copy *copy = &room->copy;
    add(room, CHANGE_OF_STATE, copy->state.data, copy->state.length);
    if (copy->result.length)
        add(room, CHANGE_OF_RESULT, copy->result.data, copy->result.length);
    if (copy->in_ledger)
        add(room, CHANGE_IN_LEDGER, NULL, 0);
    if (copy->is_deleted)
        add(room, CHANGE_DELETED, NULL, 0);
    add(room, CHANGE_DRAFT_DONE, NULL, 0);
    room->needs_draft = room->is_drafting = false;
    if (room->place != MOVING_TO_LOG)
        return;
    room->place = AWAITING_DEED;
    room->draft_commit = own_log_open_commit(&room->rooms->log);
    room_queue_add(&room->rooms->drafts->awaiting_commit, room);
}

static void draft_some(struct owned_room *room, size_t most_bytes) {
    const struct room_copy *copy = &room->copy;
    if (!room->is_drafting) {
        add(room, CHANGE_DRAFT_BEGUN, NULL, 0);
        add(room, CHANGE_OF_MATCH, copy->match, strlen(copy->match));
        room->is_drafting = true;
        room->drafted_bytes = 0;
    }
    size_t left = copy->journal.length - room->drafted_bytes;
    size_t length = left < most_bytes ? left : most_bytes;
    if (length)
        add(room, CHANGE_OF_ROWS, copy->journal.data + room->drafted_bytes, length);
    room->drafted_bytes += length;
    if (length == left)
        finish_draft(room);
}

/* Returns the bytes that it added. */
static size_t draft_queue(struct owned_rooms *rooms, struct room_queue *queue, size_t most_bytes) {
    size_t start = rooms->log.open.length, written = 0;
    for (struct owned_room *room;
         written < most_bytes && (room = room_queue_first(queue, rooms));) {
        /* It is about to go, and a new deed would cross its release. */
        if (room->stage == ROOM_RELEASED ||
            (room->place == MOVING_TO_LOG && room->stage == ROOM_ENDING))
            room->needs_draft = false;
        if (room->needs_draft)
            draft_some(room, most_bytes - written);
        if (!room->needs_draft)
            room_queue_take(queue, rooms);
        written = rooms->log.open.length - start;
    }
    return written;
}

static void queue_draft(struct owned_room *room, struct room_queue *queue) {
    room->needs_draft = true;
    room->is_drafting = false;
    room_queue_add(queue, room);
}

void drafts_move_to_log(struct owned_room *room) {
    room->place = MOVING_TO_LOG;
    queue_draft(room, &room->rooms->drafts->moving);
}

void drafts_add_empty(struct owned_room *room) {
    room->place = IN_LOG;
    draft_some(room, 0);
}

static void move_if_open(void *value, void *context) {
    (void)context;
    struct owned_room *room = value;
    if (room->stage == ROOM_OPEN && room->place == IN_SUBJECT)
        drafts_move_to_log(room);
}

static void add_to_checkpoint(void *value, void *drafts) {
    struct owned_room *room = value;
    if (room->place != IN_SUBJECT)
        queue_draft(room, &((struct drafts *)drafts)->checkpoint);
}

static bool is_checkpoint_due(const struct drafts *drafts) {
    const struct owned_rooms *rooms = drafts->rooms;
    size_t growth = rooms->log.weight - drafts->weight_before;
    return drafts->stage == CHECKPOINT_NONE &&
           (growth > rooms->cluster->least_log_growth + 2 * drafts->checkpoint_bytes ||
            (growth > 0 && rooms->cluster->now_ms - drafts->ended_ms > CHECKPOINT_INTERVAL_MS));
}

static void begin_checkpoint(struct drafts *drafts) {
    struct owned_rooms *rooms = drafts->rooms;
    drafts->stage = CHECKPOINT_WRITING;
    drafts->first_sequence = rooms->log.last_sequence + 1;
    drafts->checkpoint_bytes = 0;
    drafts->losses = rooms->log.losses;
    /* The log may instead be new because its rooms were taken over, which the directory would say.
     */
    drafts->loss_check = rooms->log.loss ? directory_check(rooms->cluster->directory) : 0;
    room_queue_free(&drafts->checkpoint);
    map_each(&rooms->by_code, add_to_checkpoint, drafts);
}

static void end_checkpoint(struct drafts *drafts) {
    struct own_log *log = &drafts->rooms->log;
    drafts->stage = CHECKPOINT_NONE;
    drafts->weight_before = log->weight;
    drafts->ended_ms = log->cluster->now_ms;
    own_log_trim(log, drafts->first_sequence);
    log->cluster->has_work |= log->loss != NULL;
    pending_write_release(log->loss);
    log->loss = NULL;
}

static void run_checkpoint(struct drafts *drafts) {
    struct owned_rooms *rooms = drafts->rooms;
    struct own_log *log = &rooms->log;
    if (drafts->losses != log->losses || is_checkpoint_due(drafts))
        begin_checkpoint(drafts);
    if (drafts->stage == CHECKPOINT_WRITING) {
        drafts->checkpoint_bytes += draft_queue(rooms, &drafts->checkpoint,
                                                rooms->cluster->least_log_growth / CHECKPOINT_PART);
        drafts->last_commit = log->commits_sent + (log->open.length > 0);
        if (!room_queue_first(&drafts->checkpoint, rooms))
            drafts->stage = CHECKPOINT_STORING;
    }
    if (drafts->stage == CHECKPOINT_STORING && log->commits_stored >= drafts->last_commit &&
        directory_has_checked(rooms->cluster->directory, drafts->loss_check) &&
        !rooms->cluster->fenced)
        end_checkpoint(drafts);
}

void drafts_run(struct drafts *drafts) {
    struct owned_rooms *rooms = drafts->rooms;
    if (!owned_rooms_use_log(rooms))
        return;
    if (!drafts->has_moved_all) {
        log_info("this node now keeps its rooms in the stream %s", rooms->log.stream);
        map_each(&rooms->by_code, move_if_open, NULL);
    }
    drafts->has_moved_all = true;
    for (struct owned_room *room; (room = room_queue_first(&drafts->awaiting_commit, rooms)) &&
                                  room->draft_commit <= rooms->log.commits_stored &&
                                  !rooms->log.loss;)
        subject_point_to_log(room_queue_take(&drafts->awaiting_commit, rooms));
    if (!own_log_is_ready(&rooms->log))
        return;
    draft_queue(rooms, &drafts->moving, rooms->cluster->least_log_growth / MOVING_PART);
    run_checkpoint(drafts);
}
