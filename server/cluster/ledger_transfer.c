#include "cluster/ledger_transfer.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "cluster/ledger.h"

#include <stdlib.h>

struct ledger_transfer {
    struct ledger_transfer *next;
    json_t *finish;
    struct buffer journal;
};

static const struct store_reply no_reply = {0};

void ledger_transfer_join(struct ledger_transfer **list, struct ledger_transfer *later) {
    while (*list)
        list = &(*list)->next;
    *list = later;
}

void ledger_transfer_add_match(struct ledger_transfer **list, const struct owned_room *room) {
    struct ledger_transfer *transfer = alloc_zeroed(1, sizeof *transfer);
    transfer->finish = json_incref(room->finish);
    buffer_append(&transfer->journal, room->journal.data, room->journal.length);
    ledger_transfer_join(list, transfer);
}

void ledger_transfer_free(struct ledger_transfer *list) {
    for (struct ledger_transfer *next; list; list = next) {
        next = list->next;
        json_decref(list->finish);
        buffer_free(&list->journal);
        free(list);
    }
}

static void delete_room(struct cluster *cluster, const char *code, struct store_reply reply,
                        struct pending_write *pending) {
    ledger_write(cluster->ledger, "delete_room", json_pack("{ss}", "code", code), reply, pending);
}

static void replace_room(struct cluster *cluster, const char *code, const char *state,
                         const char *match, const struct buffer *journal) {
    delete_room(cluster, code, no_reply, NULL);
    ledger_write(cluster->ledger, "save_room",
                 json_pack("{ss ss ss? sb sI}", "code", code, "state", state, "match",
                           *match ? match : NULL, "resting", true, "at",
                           (json_int_t)node_unix_ms(cluster)),
                 no_reply, NULL);
    ledger_write_journal(cluster->ledger, match, journal);
}

/* The store keeps a journal only as part of a room, so each match is written under a temporary room
 * whose code nobody can type. Finishing a match twice does nothing. */
void ledger_transfer_submit(struct ledger_transfer *list, const struct owned_room *room,
                            struct pending_write *pending) {
    struct cluster *cluster = room->rooms->cluster;
    for (const struct ledger_transfer *transfer = list; transfer; transfer = transfer->next) {
        const char *match = json_text_at(transfer->finish, "match");
        char carrier[ID_SIZE + 1];
        snprintf(carrier, sizeof carrier, "#%s", match);
        if (room->in_ledger)
            delete_room(cluster, room->code, no_reply, NULL);
        replace_room(cluster, carrier, "", match, &transfer->journal);
        ledger_write(cluster->ledger, "finish_match", json_incref(transfer->finish), no_reply,
                     NULL);
        delete_room(cluster, carrier, no_reply, pending_write_share(pending));
    }
    ledger_transfer_free(list);
}

void ledger_transfer_spare(const struct owned_room *room, struct pending_write *pending) {
    struct cluster *cluster = room->rooms->cluster;
    replace_room(cluster, room->code, room->state, "", &(struct buffer){0});
    ledger_write(cluster->ledger, "barrier", json_object(), no_reply, pending_write_share(pending));
}

void ledger_transfer_room(const struct owned_room *room, struct store_reply reply) {
    struct cluster *cluster = room->rooms->cluster;
    if (room->ending == ENDING_DELETE) {
        delete_room(cluster, room->code, reply, NULL);
        return;
    }
    replace_room(cluster, room->code, room->state, room->match, &room->journal);
    ledger_write(cluster->ledger, "barrier", json_object(), reply, NULL);
}
