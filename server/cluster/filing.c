#include "cluster/filing.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "cluster/ledger.h"

#include <stdlib.h>

struct filing {
    struct filing *next;
    json_t *finish;
    struct buffer journal;
};

static const struct store_reply no_reply = {0};

void filings_join(struct filing **list, struct filing *later) {
    while (*list)
        list = &(*list)->next;
    *list = later;
}

void filings_add(struct filing **list, const struct owned_room *room) {
    struct filing *filing = alloc_zeroed(1, sizeof *filing);
    filing->finish = json_incref(room->finish);
    buffer_append(&filing->journal, room->journal.data, room->journal.length);
    filings_join(list, filing);
}

void filings_free(struct filing *list) {
    for (struct filing *next; list; list = next) {
        next = list->next;
        json_decref(list->finish);
        buffer_free(&list->journal);
        free(list);
    }
}

static void delete_room(struct cluster *cluster, const char *code, struct store_reply reply,
                        struct hold *hold) {
    ledger_write(cluster->ledger, "delete_room", json_pack("{ss}", "code", code), reply, hold);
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

/* The store keeps a journal only for a room, so each is brought in under a code that nobody can
 * type. Filing a match twice does nothing. */
void filings_submit(struct filing *list, const struct owned_room *room, struct hold *hold) {
    struct cluster *cluster = room->rooms->cluster;
    for (const struct filing *filing = list; filing; filing = filing->next) {
        const char *match = json_text_at(filing->finish, "match");
        char carrier[ID_SIZE + 1];
        snprintf(carrier, sizeof carrier, "#%s", match);
        if (room->shelved)
            delete_room(cluster, room->code, no_reply, NULL);
        replace_room(cluster, carrier, "", match, &filing->journal);
        ledger_write(cluster->ledger, "finish_match", json_incref(filing->finish), no_reply, NULL);
        delete_room(cluster, carrier, no_reply, hold_share(hold));
    }
    filings_free(list);
}

void filing_shelve(const struct owned_room *room, struct store_reply reply) {
    struct cluster *cluster = room->rooms->cluster;
    if (room->ending == ENDING_DELETE) {
        delete_room(cluster, room->code, reply, NULL);
        return;
    }
    replace_room(cluster, room->code, room->state, room->match, &room->journal);
    ledger_write(cluster->ledger, "barrier", json_object(), reply, NULL);
}
