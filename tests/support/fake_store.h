/* The store port in memory, which commits only when it is told to. */
#ifndef TESTS_SUPPORT_FAKE_STORE_H
#define TESTS_SUPPORT_FAKE_STORE_H

#include "base/map.h"
#include "base/ports.h"

enum { FAKE_STORE_MAX_REQUESTS = 4096 };

struct fake_store {
    /* What is committed. */
    json_t *tokens, *rooms, *codes_ever_saved, *matches, *dailies, *dropped_journals;
    json_t *keepers; /* A kept room's owner by its code, or null once it is closed. */
    json_t *feed;
    /* By code, a table's last report; or once it has ended its "table" of "finish_match", with
     * "results", or its void report. */
    json_t *tables;
    json_t *table_orders; /* What "report_tables" answers. */
    struct map journals;  /* A buffer by match id; kept after it is dropped, for the checks. */

    struct fake_request {
        const char *operation;
        json_t *arguments, *answer;
        struct store_reply reply;
    } requests[FAKE_STORE_MAX_REQUESTS];
    int request_count, flushed_count, applied_count;
    uint64_t written, committed;
    bool failing;
};

void fake_store_open(struct fake_store *store);
void fake_store_close(struct fake_store *store);
struct store_port fake_store_port(struct fake_store *store);

/* Ends a turn: a commit takes whole turns. */
void fake_store_flush(struct fake_store *store);
/* False if there was nothing to commit. The loop learns of it from fake_store_deliver. */
bool fake_store_commit(struct fake_store *store);
void fake_store_deliver(struct fake_store *store);
/* Loses what was not committed. */
void fake_store_crash(struct fake_store *store);

/* As "load_room" answers. */
json_t *fake_store_load_room(const struct fake_store *store, const char *code);

#endif
