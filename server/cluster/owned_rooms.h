/* The rooms that this node owns, each as a subject of records. One record of a room is in flight at
 * a time, and carries what changed since the last:
 *
 *     {"id", "node", "state"?, "match"?, "rows"?, "finish"?, "shelved"?, "ended"?}
 *
 * "match" starts the journal afresh. A record with only "id" and "node" takes the room over. A room
 * that rests is "shelved": it moves to the ledger, and its subject is purged.
 */
#ifndef CLUSTER_OWNED_ROOMS_H
#define CLUSTER_OWNED_ROOMS_H

#include "cluster/node.h"
#include "cluster/streams.h"

enum room_ending { ENDING_NONE, ENDING_REST, ENDING_DELETE };

struct owned_room {
    struct owned_rooms *rooms;
    char code[ROOM_CODE_SIZE];
    bool is_open; /* Else it is being looked for, or taken over. */
    enum room_ending ending;

    /* The room as its records so far describe it. */
    char *state;
    char match[ID_SIZE];
    struct buffer journal;
    json_t *finish;
    bool in_ledger; /* The ledger may hold an older copy. */
    bool is_kept;   /* The ledger is to hold a spare copy, for a backup. */

    bool state_unsent, match_unsent, finish_unsent, is_queued, is_sending;
    bool spare_unsent, spare_sent;
    size_t journal_sent, records;
    struct ledger_transfer *transfers, *sent_transfers;
    struct pending_write *pending, *sent_pending;
    struct owned_room *next_queued;
    struct append append;
    struct link_call call;
    uint64_t serial;
    char folded_id[RECORD_ID_SIZE];
    struct payer seeker_payer; /* Whom its waking is charged to. */
    struct seeker *seekers;
    struct store_reply claim;
};

struct owned_rooms {
    struct cluster *cluster;
    struct map by_code, by_match, by_serial;
    struct owned_room *queued;

    /* takeover.c */
    struct seeker *answered;
    size_t seeking;
    json_t *orphans;
    struct link_call listing;
    struct timer sweep;
};

struct owned_rooms *owned_rooms_create(struct cluster *cluster);
/* Stores nothing more, and answers nobody. */
void owned_rooms_destroy(struct owned_rooms *rooms);

/* The store port's operations on rooms. They borrow their arguments. */
void owned_rooms_save(struct owned_rooms *rooms, const json_t *arguments);
void owned_rooms_delete(struct owned_rooms *rooms, const json_t *arguments);
void owned_rooms_finish_match(struct owned_rooms *rooms, const json_t *arguments);
void owned_rooms_append(struct owned_rooms *rooms, const char *match, const char *rows,
                        size_t length);
/* A kept room has changed enough for a new spare copy. */
void owned_rooms_renew_spare(struct owned_rooms *rooms, const char *code);
void owned_rooms_flush(struct owned_rooms *rooms);

/* For takeover.c. */

struct owned_room *owned_room_add(struct owned_rooms *rooms, const char *code);
void owned_room_free(struct owned_room *room);
/* Opens a record in the room's append, for the caller to close and send. */
struct buffer *owned_room_begin_record(struct owned_room *room);
void owned_room_fold(struct owned_room *room, json_t *record);
/* Has the room written again in full. */
void owned_room_rewrite(struct owned_room *room);
void owned_room_end(struct owned_room *room, enum room_ending ending);

#endif
