#include "cluster/rooms/sweeper.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "cluster/directory/directory.h"
#include "cluster/rooms/log_removal.h"
#include "cluster/rooms/takeover.h"

#include <stdlib.h>

/* The first pause lets a room go to the node that its players reconnect to. */
enum { FIRST_PAUSE_MS = 1500, LONGEST_PAUSE_MS = 60000, ADOPTIONS_AT_ONCE = 64 };

struct sweeper {
    struct owned_rooms *rooms;
    struct log_removal *log_removal;
    struct timer timer;
    int64_t pause_ms;
    bool suspects_orphans; /* Listing every room is costly, so it ends with one that shows none. */
    struct link_call listing;
    size_t listed;
    struct buffer orphans; /* The codes of those that are this node's to take. */
};

static void take_subjects(struct link_call *call, const json_t *answer) {
    struct sweeper *sweeper = CONTAINER_OF(call, struct sweeper, listing);
    struct cluster *cluster = sweeper->rooms->cluster;
    json_t *subjects = json_object_get(json_object_get(answer, "state"), "subjects"), *count;
    const char *subject;
    json_object_foreach(subjects, subject, count) {
        const char *code = subject + strlen(ROOM_SUBJECTS);
        if (strlen(code) != ROOM_CODE_SIZE - 1 || takeover_known_owner(sweeper->rooms, code))
            continue;
        sweeper->suspects_orphans = true;
        if (node_is(cluster, directory_choose(cluster->directory, code)))
            buffer_append(&sweeper->orphans, code, ROOM_CODE_SIZE);
    }
    sweeper->listed += json_object_size(subjects);
    if (json_object_size(subjects) && (int64_t)sweeper->listed < json_int_at(answer, "total"))
        stream_list_subjects(cluster->link, call, ROOMS_STREAM, ROOM_SUBJECTS "*", sweeper->listed,
                             take_subjects);
}

static void sweep(struct timer *timer) {
    struct sweeper *sweeper = CONTAINER_OF(timer, struct sweeper, timer);
    struct cluster *cluster = sweeper->rooms->cluster;
    bool is_busy = !directory_has_checked(cluster->directory, 1) || sweeper->listing.id ||
                   sweeper->orphans.length ||
                   takeovers_count(sweeper->rooms->takeovers) >= ADOPTIONS_AT_ONCE;
    node_set_timer(cluster, timer, is_busy ? FIRST_PAUSE_MS : sweeper->pause_ms, sweep);
    if (is_busy || cluster->leaving)
        return;
    if (sweeper->pause_ms < LONGEST_PAUSE_MS)
        sweeper->pause_ms += sweeper->pause_ms / 2;
    log_removal_begin(sweeper->log_removal);
    if (!sweeper->suspects_orphans)
        return;
    sweeper->suspects_orphans = false;
    sweeper->listed = 0;
    stream_list_subjects(cluster->link, &sweeper->listing, ROOMS_STREAM, ROOM_SUBJECTS "*", 0,
                         take_subjects);
}

void sweeper_note_death(struct sweeper *sweeper) {
    sweeper->suspects_orphans = true;
    sweeper->pause_ms = FIRST_PAUSE_MS;
    node_set_timer(sweeper->rooms->cluster, &sweeper->timer, FIRST_PAUSE_MS, sweep);
}

struct sweeper *sweeper_create(struct owned_rooms *rooms) {
    struct sweeper *sweeper = alloc_zeroed(1, sizeof *sweeper);
    sweeper->rooms = rooms;
    sweeper->log_removal = log_removal_create(rooms);
    sweeper_note_death(sweeper);
    return sweeper;
}

void sweeper_destroy(struct sweeper *sweeper) {
    log_removal_destroy(sweeper->log_removal);
    timers_cancel(&sweeper->rooms->cluster->timers, &sweeper->timer);
    link_cancel(&sweeper->listing);
    buffer_free(&sweeper->orphans);
    free(sweeper);
}

void sweeper_run(struct sweeper *sweeper) {
    struct owned_rooms *rooms = sweeper->rooms;
    while (sweeper->orphans.length && takeovers_count(rooms->takeovers) < ADOPTIONS_AT_ONCE &&
           !rooms->cluster->leaving) {
        sweeper->orphans.length -= ROOM_CODE_SIZE;
        takeover_adopt(rooms, sweeper->orphans.data + sweeper->orphans.length);
    }
    log_removal_run(sweeper->log_removal);
}
