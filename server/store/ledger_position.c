#include "store/ledger_position.h"

#include "store/operations.h"

uint64_t ledger_position_get(struct db *db) {
    return (uint64_t)db_number(db, "SELECT position FROM ledger", NO_VALUES);
}

void ledger_position_set(struct db *db, const char *cluster, int64_t position) {
    db_run(db, "REPLACE INTO ledger VALUES (1, ?, ?)", AS_TEXT(cluster), AS_INT(position));
}

static json_t *mark_ledger(const struct operation_context *context, const json_t *arguments) {
    ledger_position_set(context->db, json_text_at(arguments, "cluster"),
                        json_int_at(arguments, "position"));
    return NULL;
}

/* Its one effect is that a node of release 0.1.0 does not know it, and stops. */
static json_t *require_logs(const struct operation_context *context, const json_t *arguments) {
    (void)context, (void)arguments;
    return NULL;
}

const struct operation ledger_operations[] = {
    {"mark_ledger", OPERATION_WRITE, mark_ledger},
    {"require_logs", OPERATION_WRITE, require_logs},
    {0},
};
