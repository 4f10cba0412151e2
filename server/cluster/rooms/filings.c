#include "cluster/rooms/filings.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "cluster/directory/listings.h"
#include "cluster/ledger/ledger.h"
#include "cluster/rooms/release.h"
#include "cluster/rooms/room_changes.h"

#include <stdlib.h>

/* As long a journal as the store packs in one go. */
enum { CARRIED_JOURNAL_BYTES = 128 << 10 };

struct filing {
    struct filing *next;
    void (*submit)(struct owned_room *room, struct filing *filing);
    uint64_t room, due;
    struct pending_write *pending;
    /* Of a finished match, since another may start meanwhile. */
    json_t *result;
    struct buffer journal;
};

struct filings {
    struct owned_rooms *rooms;
    struct filing *first, *last;
};

static const struct store_reply no_reply = {0};

struct filings *filings_create(struct owned_rooms *rooms) {
    struct filings *filings = alloc_zeroed(1, sizeof *filings);
    filings->rooms = rooms;
    return filings;
}

static void drop_first(struct filings *filings) {
    struct filing *filing = filings->first;
    filings->first = filing->next;
    pending_write_release(filing->pending);
    json_decref(filing->result);
    buffer_free(&filing->journal);
    free(filing);
}

void filings_destroy(struct filings *filings) {
    while (filings->first)
        drop_first(filings);
    free(filings);
}

static struct filing *add(struct owned_room *room, bool is_awaited,
                          void (*submit)(struct owned_room *room, struct filing *filing)) {
    struct cluster *cluster = room->rooms->cluster;
    struct filings *filings = room->rooms->filings;
    struct filing *filing = alloc_zeroed(1, sizeof *filing);
    *filing = (struct filing){
        .submit = submit, .room = room->serial, .due = cluster->pending_writes.written};
    if (is_awaited)
        filing->pending = pending_writes_add(&cluster->pending_writes, cluster->now_ms);
    *(filings->first ? &filings->last->next : &filings->first) = filing;
    return filings->last = filing;
}

static void delete_room(struct cluster *cluster, const char *code) {
    ledger_write(cluster->ledger, "delete_room", json_pack("{ss}", "code", code), no_reply, NULL);
}

static void replace_room(struct cluster *cluster, const char *code, const char *state,
                         const char *match, const struct buffer *journal) {
    delete_room(cluster, code);
    ledger_write(cluster->ledger, "save_room",
                 json_pack("{ss ss ss? sb sI}", "code", code, "state", state, "match",
                           *match ? match : NULL, "resting", true, "at",
                           (json_int_t)node_unix_ms(cluster)),
                 no_reply, NULL);
    ledger_write_journal(cluster->ledger, match, journal);
}

/* So that a takeover need not file it again. Another result can have taken its place only if the
 * room has gone on to end a later match. */
static void note_filed(void *cluster, uint64_t serial, const json_t *answer) {
    (void)answer;
    struct owned_room *room = owned_room_find(cluster, serial);
    if (room && --room->unfiled_results == 0 && room->copy.result.length &&
        room->stage != ROOM_RELEASED)
        room_change(room, change_with_text(CHANGE_RESULT_FILED, room->copy.match));
}

/* Finishing a match twice does nothing. A journal that takes several writes is kept meanwhile by a
 * room whose code nobody can type, which is also the only way that release 0.1.0 knows. */
static void submit_result(struct owned_room *room, struct filing *filing) {
    struct cluster *cluster = room->rooms->cluster;
    const char *match = json_text_at(filing->result, "match");
    char carrier[ID_SIZE + 1];
    snprintf(carrier, sizeof carrier, "#%s", match);
    bool carries_itself =
        cluster->old_nodes == OLD_NODES_STOPPED && filing->journal.length <= CARRIED_JOURNAL_BYTES;
    if (room->copy.in_ledger)
        delete_room(cluster, room->code);
    if (carries_itself)
        json_object_set_new(
            filing->result, "journal",
            json_stringn_nocheck(buffer_text(&filing->journal), filing->journal.length));
    else
        replace_room(cluster, carrier, "", match, &filing->journal);
    ledger_write(cluster->ledger, "finish_match", json_incref(filing->result),
                 (struct store_reply){note_filed, cluster, room->serial},
                 pending_write_share(filing->pending));
    if (!carries_itself)
        delete_room(cluster, carrier);
}

void filings_add_result(struct owned_room *room) {
    const struct room_copy *copy = &room->copy;
    struct filing *filing = add(room, true, submit_result);
    filing->result = json_loadb(copy->result.data, copy->result.length, 0, NULL);
    buffer_append(&filing->journal, copy->journal.data, copy->journal.length);
    room->unfiled_results++;
}

static void submit_spare(struct owned_room *room, struct filing *filing) {
    struct cluster *cluster = room->rooms->cluster;
    if (room->stage != ROOM_OPEN || room->copy.state.length == 0)
        return;
    replace_room(cluster, room->code, buffer_text(&room->copy.state), "", &(struct buffer){0});
    ledger_write(cluster->ledger, "barrier", json_object(), no_reply,
                 pending_write_share(filing->pending));
}

void filings_add_spare(struct owned_room *room) {
    add(room, true, submit_spare);
}

static void release(void *cluster, uint64_t serial, const json_t *answer) {
    (void)answer;
    struct owned_room *room = owned_room_find(cluster, serial);
    if (room)
        release_room(room);
}

static void submit_ending(struct owned_room *room, struct filing *filing) {
    (void)filing;
    struct cluster *cluster = room->rooms->cluster;
    struct room_copy *copy = &room->copy;
    struct store_reply then_release = {release, cluster, room->serial};
    bool rests = room_copy_has_room(copy);
    listings_drop_room(cluster->listings, room->code);
    if (rests)
        replace_room(cluster, room->code, buffer_text(&copy->state), copy->match, &copy->journal);
    else if (copy->is_deleted && copy->in_ledger)
        delete_room(cluster, room->code);
    if (rests || copy->in_ledger || room->unfiled_results)
        ledger_write(cluster->ledger, "barrier", json_object(), then_release, NULL);
    else
        release_room(room);
}

void filings_add_ending(struct owned_room *room) {
    room->stage = ROOM_ENDING;
    add(room, false, submit_ending);
}

void filings_run(struct filings *filings) {
    struct cluster *cluster = filings->rooms->cluster;
    if (!filings->first)
        return;
    uint64_t stored = pending_writes_committed_of_rooms(&cluster->pending_writes);
    while (filings->first && filings->first->due <= stored && !cluster->fenced) {
        struct filing *filing = filings->first;
        filing->submit(owned_room_find(cluster, filing->room), filing);
        cluster->has_work |= filing->pending && filing->pending->users == 1;
        drop_first(filings);
    }
}
