/* The named operations of docs/storage.md. A write depends on nothing but its arguments and the
 * database, so the same writes in the same order give the same answers anywhere.
 */
#ifndef STORE_OPERATIONS_H
#define STORE_OPERATIONS_H

#include "base/buffer.h"
#include "base/json_read.h"
#include "store/db.h"
#include "store/journal_log.h"

struct operation_context {
    struct db *db;
    struct journal_log *journals; /* NULL but on the writer. */
    int keep_replay_days, keep_guest_days, keep_event_days;
};

struct operation {
    const char *name; /* NULL after the last one. */
    enum operation_kind { OPERATION_WRITE, OPERATION_QUERY } kind;
    /* NULL stands for {}. A write that refuses is undone, but for a journal that it dropped. */
    json_t *(*run)(const struct operation_context *context, const json_t *arguments);
};

extern const struct operation player_operations[], account_operations[], room_operations[],
    daily_operations[], result_operations[], match_operations[], leaderboard_operations[],
    profile_operations[], moderation_operations[], prune_operations[], ledger_operations[],
    kept_room_operations[], room_visit_operations[], invite_operations[], member_operations[],
    sign_on_operations[], feed_operations[], feed_match_operations[], news_operations[],
    preview_operations[], event_plan_operations[], event_player_operations[],
    event_start_operations[], event_table_operations[], event_page_operations[],
    event_list_operations[], event_upkeep_operations[], event_view_operations[],
    edition_operations[];

/* Inside a transaction. NULL, with the connection failed, when the disk is at fault and the whole
 * transaction is to be tried again. */
json_t *operation_write(const struct operation_context *context, const struct operation *operation,
                        const json_t *arguments);
/* In a transaction of its own. With "as_text" among the arguments, it answers as operation_text. */
json_t *operation_query(const struct operation_context *context, const struct operation *operation,
                        const json_t *arguments);

/* {"text"}, for JSON that would be slow to write out on the loop. Frees the buffer. */
json_t *operation_text(struct buffer *json);
/* An answer that refuses. `field` may be NULL. */
json_t *operation_refusal(const char *code, const char *field, const char *message);

#endif
