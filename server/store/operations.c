#include "store/operations.h"

#include "base/json_write.h"
#include "base/log.h"
#include "store/admin_acts.h"

json_t *operation_refusal(const char *code, const char *field, const char *message) {
    return json_pack("{s{ss ss ss*}}", "error", "code", code, "message", message, "field", field);
}

json_t *operation_text(struct buffer *json) {
    json_t *answer = json_pack("{so}", "text", json_stringn_nocheck(json->data, json->length));
    buffer_free(json);
    return answer;
}

/* These would fail again on every try, and so hold up all later writes for ever. */
static bool is_our_fault(int code) {
    return code == SQLITE_CONSTRAINT || code == SQLITE_ERROR || code == SQLITE_MISMATCH ||
           code == SQLITE_TOOBIG || code == SQLITE_RANGE;
}

static json_t *report_failure(struct db *db, const struct operation *operation) {
    log_error("storage: %s failed: %s", operation->name, db_error_message(db));
    bool ours = is_our_fault(db_error_code(db));
    db_forget_error(db);
    return ours ? operation_refusal("internal", NULL, "the server met an error; see its log")
                : operation_refusal("storage_failing", NULL, "the server cannot read its data");
}

static bool an_admin_can_log_in(struct db *db) {
    return db_number(db,
                     "SELECT 1 FROM players WHERE role = 'admin' AND NOT banned"
                     " AND (password_hash NOTNULL OR sign_on NOTNULL)",
                     NO_VALUES);
}

/* An admin's act is logged here, so that no write can forget to. It is also judged by what it
 * leaves, since two admins may demote each other at once; the command line needs no admin. */
static json_t *run_write(const struct operation_context *context, const struct operation *operation,
                         const json_t *arguments) {
    json_t *answer = operation->run(context, arguments);
    const json_t *act = json_object_get(arguments, "admin_act");
    if (!act || json_object_get(answer, "error"))
        return answer;
    if (json_object_get(act, "admin") && !an_admin_can_log_in(context->db)) {
        json_decref(answer);
        return operation_refusal("last_admin", NULL,
                                 "that would leave no admin; promote someone else first");
    }
    admin_acts_add(context->db, act, json_int_at(arguments, "at"));
    return answer;
}

json_t *operation_write(const struct operation_context *context, const struct operation *operation,
                        const json_t *arguments) {
    struct db *db = context->db;
    db_run(db, "SAVEPOINT operation", NO_VALUES);
    if (db_failed(db))
        return NULL;
    json_t *answer = run_write(context, operation, arguments);
    if (db_failed(db)) {
        json_decref(answer);
        if (!is_our_fault(db_error_code(db)))
            return NULL;
        answer = report_failure(db, operation);
    }
    if (json_object_get(answer, "error"))
        db_run(db, "ROLLBACK TO operation", NO_VALUES);
    db_run(db, "RELEASE operation", NO_VALUES);
    return answer ? answer : json_object();
}

json_t *operation_query(const struct operation_context *context, const struct operation *operation,
                        const json_t *arguments) {
    struct db *db = context->db;
    db_run(db, "BEGIN", NO_VALUES);
    json_t *answer = operation->run(context, arguments);
    db_run(db, "COMMIT", NO_VALUES);
    if (db_failed(db)) {
        json_decref(answer);
        answer = report_failure(db, operation);
        db_rollback(db);
    }
    answer = answer ? answer : json_object();
    if (!json_bool_at(arguments, "as_text") || json_object_get(answer, "error"))
        return answer;
    struct buffer text = {0};
    json_write_value(&text, NULL, answer);
    json_decref(answer);
    return operation_text(&text);
}
