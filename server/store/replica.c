#include "store/replica.h"

#include "base/alloc.h"
#include "store/data_file.h"
#include "store/file_sync.h"
#include "store/ledger_position.h"
#include "store/maintenance.h"
#include "store/operation_table.h"
#include "store/saved_rooms.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct replica {
    int folder_lock;
    char *path;
    struct db *db;
};

struct replica *replica_open(const char *folder, struct refusal *why) {
    int folder_lock = data_file_lock_folder(folder, why);
    if (folder_lock < 0)
        return NULL;
    struct replica *replica = alloc_zeroed(1, sizeof *replica);
    replica->folder_lock = folder_lock;
    replica->path = data_file_path(folder, DATA_FILE_NAME);
    replica->db = data_file_open_for_server(replica->path, true, why);
    if (replica->db)
        return replica;
    replica_close(replica);
    return NULL;
}

void replica_close(struct replica *replica) {
    if (!replica)
        return;
    db_close(replica->db);
    close(replica->folder_lock);
    free(replica->path);
    free(replica);
}

struct replica_status replica_status(struct replica *replica) {
    struct replica_status status = {
        .position = ledger_position_get(replica->db),
        .has_data = db_number(
            replica->db, "SELECT 1 FROM players UNION ALL SELECT 1 FROM admin_acts", NO_VALUES)};
    json_t *row = db_row(replica->db, "SELECT cluster FROM ledger", NO_VALUES);
    text_copy(status.cluster, sizeof status.cluster, json_text_at(row, "cluster"));
    json_decref(row);
    return status;
}

bool replica_enrol(struct replica *replica, const char *cluster, struct refusal *why) {
    struct db *db = replica->db;
    db_run(db, "BEGIN IMMEDIATE", NO_VALUES);
    ledger_position_set(db, cluster, 1);
    saved_rooms_rest_all(db);
    db_run(db, "COMMIT", NO_VALUES);
    return !db_failed(db) || data_file_refuse_failure(db, replica->path, why);
}

bool replica_replace(struct replica *replica, const char *file, struct refusal *why) {
    struct db *copy = data_file_open(file, DB_READ, why);
    bool sound = copy && data_file_check_pages(copy, file, why);
    db_close(copy);
    if (!sound)
        return false;
    /* This also removes the write-ahead log, which would ruin the new file. */
    db_script(replica->db, "PRAGMA journal_mode = DELETE");
    if (db_failed(replica->db))
        return data_file_refuse_failure(replica->db, replica->path, why);
    db_close(replica->db);
    replica->db = NULL;
    /* The old log's removal is synced before the rename, and the new name by the opening. */
    if (chmod(file, 0600) != 0 || !file_sync(file) || !file_sync_name(replica->path) ||
        rename(file, replica->path) != 0)
        return refuse(why, "cannot_write", NULL, "cannot write %s: %s", replica->path,
                      strerror(errno));
    replica->db = data_file_open_for_server(replica->path, true, why);
    return replica->db;
}

bool replica_copy(const char *folder, const char *file, uint64_t *position, struct refusal *why) {
    struct db *copy =
        maintenance_backup(folder, file, why) ? data_file_open(file, DB_READ, why) : NULL;
    if (!copy)
        return false;
    *position = ledger_position_get(copy);
    bool copied = !db_failed(copy) || data_file_refuse_failure(copy, file, why);
    db_close(copy);
    return copied;
}

const char *replica_find_write(const char *name) {
    const struct operation *operation = operation_look_up(name, OPERATION_WRITE);
    return operation ? operation->name : NULL;
}
