#include "store/admin_shell.h"

#include "store/data_file.h"
#include "store/operation_table.h"

#include <stdlib.h>
#include <time.h>

bool admin_shell_open(struct admin_shell *shell, const char *folder, struct refusal *why) {
    shell->path = data_file_path(folder, DATA_FILE_NAME);
    shell->db = data_file_open(shell->path, DB_WRITE, why);
    return shell->db &&
           (data_file_is_current(shell->db) ||
            refuse(why, "older_database", NULL, "start the server once, to upgrade its database"));
}

bool admin_shell_close(struct admin_shell *shell, struct refusal *why) {
    bool sound = !shell->db || !db_failed(shell->db) ||
                 data_file_refuse_failure(shell->db, shell->path, why);
    db_close(shell->db);
    free(shell->path);
    return sound;
}

static json_t *stamp(json_t *arguments) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    json_object_set_new(arguments, "at",
                        json_integer((json_int_t)now.tv_sec * 1000 + now.tv_nsec / 1000000));
    return arguments;
}

/* A cluster's ledger gives no answer, so its write is first tried here and undone. */
static bool write_here(const struct admin_shell *shell, const char *operation,
                       const json_t *arguments, struct refusal *why) {
    struct db *db = shell->db;
    db_run(db, "BEGIN IMMEDIATE", NO_VALUES);
    json_t *answer = operation_write(&(struct operation_context){.db = db},
                                     operation_find(operation, OPERATION_WRITE), arguments);
    db_script(db, shell->publisher ? "ROLLBACK" : "COMMIT");
    const json_t *error = json_object_get(answer, "error");
    bool applied = !db_failed(db) && (!error || refuse(why, json_text_at(error, "code"), NULL, "%s",
                                                       json_text_at(error, "message")));
    json_decref(answer);
    return applied;
}

static bool check_cluster(const struct admin_shell *shell, struct refusal *why) {
    bool in_cluster = db_number(shell->db, "SELECT 1 FROM ledger", NO_VALUES);
    return in_cluster == (shell->publisher != NULL) ||
           refuse(why, "bad_setting", "cluster",
                  in_cluster ? "this data folder is a cluster's: give the setting \"cluster\" too"
                             : "this data folder is no cluster's: name that of one of its nodes");
}

bool admin_shell_write(const struct admin_shell *shell, struct admin_act act, const char *operation,
                       json_t *arguments, struct refusal *why) {
    const struct admin_publisher *publisher = shell->publisher;
    admin_act_attach(stamp(arguments), act);
    bool applied = check_cluster(shell, why) && write_here(shell, operation, arguments, why) &&
                   (!publisher || publisher->publish(publisher->self, operation, arguments, why));
    json_decref(arguments);
    return applied;
}

json_t *admin_shell_query(const struct admin_shell *shell, const char *operation,
                          json_t *arguments) {
    json_t *answer = operation_find(operation, OPERATION_QUERY)
                         ->run(&(struct operation_context){.db = shell->db}, stamp(arguments));
    json_decref(arguments);
    return answer;
}
