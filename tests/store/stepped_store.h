/* The store's real operations on SQLite in memory, with no thread: it commits only when it is told
 * to, so that a seed decides all that happens. */
#ifndef TESTS_STORE_STEPPED_STORE_H
#define TESTS_STORE_STEPPED_STORE_H

#include "store/requests.h"

struct stepped_store {
    struct operation_context context;
    /* An append is a write with no operation. */
    struct request_list this_turn, flushed, queries, answered;
    uint64_t written, stored, committed;
    bool failing; /* Nothing commits meanwhile. */
};

void stepped_store_open(struct stepped_store *store);
void stepped_store_close(struct stepped_store *store);
struct store_port stepped_store_port(struct stepped_store *store);

/* Ends a turn: a commit takes whole turns. */
void stepped_store_flush(struct stepped_store *store);
/* Each is false if it had nothing to do. The loop learns of them from stepped_store_deliver. */
bool stepped_store_commit(struct stepped_store *store);
bool stepped_store_run_queries(struct stepped_store *store);
bool stepped_store_deliver(struct stepped_store *store);
/* Loses what was not committed, and recovers as a start does. */
void stepped_store_crash(struct stepped_store *store);

/* Each takes `arguments`, and answers at once, ahead of all that waits. Free the answer. */
json_t *stepped_store_write(struct stepped_store *store, const char *operation, json_t *arguments);
json_t *stepped_store_query(struct stepped_store *store, const char *operation, json_t *arguments);

#endif
