/* Accounts, tokens, results, replays and resting rooms: one ordered stream of the store's own
 * writes, which every node applies to its SQLite. How far it has got is stored in the same commit,
 * so each record is applied exactly once.
 *
 * A record is {"id", "writes": [[operation, arguments], ...]}.
 */
#ifndef CLUSTER_LEDGER_H
#define CLUSTER_LEDGER_H

#include "cluster/shared/node.h"

struct ledger *ledger_create(struct cluster *cluster);
void ledger_destroy(struct ledger *ledger);

/* Takes `arguments` and `pending`, which may be NULL. Once this node has applied the write, the
 * reply is called and `pending` is released. */
void ledger_write(struct ledger *ledger, const char *operation, json_t *arguments,
                  struct store_reply reply, struct pending_write *pending);
/* Players are told nothing until this node has applied the write that was just made. */
void ledger_await_last_write(struct ledger *ledger);
/* Adds a journal to a match that a saved room names. */
void ledger_write_journal(struct ledger *ledger, const char *match, const struct buffer *journal);

/* Queries this node's SQLite, once that has caught up with every write that any node has confirmed
 * so far. While NATS is failing it does not wait. `as_write` is for operations that only the writer
 * can answer. */
bool ledger_query(struct ledger *ledger, const char *operation, json_t *arguments,
                  struct store_reply reply, bool as_write);

void ledger_see(struct ledger *ledger, uint64_t sequence, const char *data, size_t length);
void ledger_end_turn(struct ledger *ledger);
/* Of the last record that is committed here. */
uint64_t ledger_position(const struct ledger *ledger);

/* How much of `rows`, in whole lines, goes into one message. */
size_t ledger_fitting_rows(const char *rows, size_t length);

#endif
