/* The rooms that this node owns, or is looking for.
 *
 * Each room in play has a subject in NOLPAN_ROOMS, whose last record is its *deed*: it names the
 * owner, and the log that holds the room. Without a log, the subject's own records hold it; see
 * subject_writer.h.
 */
#ifndef CLUSTER_OWNED_ROOMS_H
#define CLUSTER_OWNED_ROOMS_H

#include "cluster/nats/append.h"
#include "cluster/rooms/own_log.h"

enum room_stage {
    ROOM_SOUGHT,
    ROOM_ARRIVING, /* Its deed names this node, and the hub gets it once it is stored here. */
    ROOM_OPEN,
    ROOM_ENDING,
    ROOM_RELEASED /* Its subject is empty. */
};

/* Where a room's changes go. */
enum room_place {
    IN_SUBJECT,
    MOVING_TO_LOG, /* Still to its subject, while its first draft is written. */
    AWAITING_DEED, /* To the log, but they count only once the deed says so. */
    IN_LOG
};

struct owned_room {
    /* What a move reads comes first. */
    struct owned_rooms *rooms;
    char code[ROOM_CODE_SIZE];
    enum room_stage stage;
    enum room_place place;
    struct room_copy copy;

    uint64_t serial;
    bool is_kept; /* The ledger is to hold a spare copy, for a backup. */
    int unfiled_results;

    /* drafts.c */
    bool needs_draft, is_drafting;
    size_t drafted_bytes;
    uint64_t draft_commit;

    /* subject_writer.c */
    char former_log[ID_SIZE]; /* Holds the room until it is stored here; or "". */
    bool has_changes_in_subject;
    bool state_unsent, match_unsent, result_unsent, is_queued, is_sending;
    size_t journal_sent;
    struct pending_write *pending, *sent_pending;
    struct append append;

    /* takeover.c and release.c */
    struct link_call call;
    uint64_t deleting;
    bool has_turn;
    char folded_id[RECORD_ID_SIZE];
    struct payer seeker_payer; /* Whom its waking is charged to. */
    struct seeker *seekers, *claimant;
};

/* Rooms in line for something. One that is freed meanwhile drops out. A zeroed struct is empty. */
struct room_queue {
    struct buffer serials;
    size_t first;
};

struct owned_rooms {
    struct cluster *cluster;
    struct map by_code, by_match, by_serial;
    struct own_log log;
    struct append_fence fence;
    struct room_queue unsent;  /* They have something for their subjects. */
    struct room_queue settled; /* They have arrived, or been released. */

    struct drafts *drafts;
    struct filings *filings;
    struct dead_logs *dead_logs;
    struct takeovers *takeovers;
};

struct owned_rooms *owned_rooms_create(struct cluster *cluster);
/* Stores nothing more. */
void owned_rooms_destroy(struct owned_rooms *rooms);

struct owned_room *owned_room_add(struct owned_rooms *rooms, const char *code);
void owned_room_free(struct owned_room *room);
struct owned_room *owned_room_find(const struct cluster *cluster, uint64_t serial);
/* Whether this node's rooms may go to its log yet. */
bool owned_rooms_use_log(const struct owned_rooms *rooms);
const char *owned_rooms_write_subject(const char *code, char subject[SUBJECT_SIZE]);

void room_queue_add(struct room_queue *queue, const struct owned_room *room);
/* NULL if it is empty. */
struct owned_room *room_queue_first(struct room_queue *queue, const struct owned_rooms *rooms);
struct owned_room *room_queue_take(struct room_queue *queue, const struct owned_rooms *rooms);
void room_queue_free(struct room_queue *queue);

#endif
