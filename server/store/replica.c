#include "store/replica.h"

#include "base/alloc.h"
#include "store/database.h"
#include "store/file_sync.h"
#include "store/maintenance.h"
#include "store/operations.h"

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
    int folder_lock = database_lock_folder(folder, why);
    if (folder_lock < 0)
        return NULL;
    struct replica *replica = alloc_zeroed(1, sizeof *replica);
    replica->folder_lock = folder_lock;
    replica->path = database_path(folder, DATABASE_FILE_NAME);
    replica->db = database_open_for_server(replica->path, true, why);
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

static uint64_t read_position(struct db *db) {
    return (uint64_t)db_number(db, "SELECT position FROM ledger", NO_VALUES);
}

struct replica_status replica_status(struct replica *replica) {
    struct replica_status status = {
        .position = read_position(replica->db),
        .has_data = db_number(replica->db, "SELECT EXISTS (SELECT 1 FROM players)", NO_VALUES)};
    json_t *row = db_row(replica->db, "SELECT cluster FROM ledger", NO_VALUES);
    text_copy(status.cluster, sizeof status.cluster, json_text_at(row, "cluster"));
    json_decref(row);
    return status;
}

static void mark(struct db *db, const char *cluster, int64_t position) {
    db_run(db, "REPLACE INTO ledger VALUES (1, ?, ?)", AS_TEXT(cluster), AS_INT(position));
}

bool replica_enrol(struct replica *replica, const char *cluster, struct refusal *why) {
    struct db *db = replica->db;
    db_run(db, "BEGIN IMMEDIATE", NO_VALUES);
    mark(db, cluster, 1);
    db_run(db, "UPDATE rooms SET resting = 1, saved_at = unixepoch() * 1000 WHERE NOT resting",
           NO_VALUES);
    db_run(db, "COMMIT", NO_VALUES);
    return !db_failed(db) || database_refuse_failure(db, replica->path, why);
}

bool replica_replace(struct replica *replica, const char *file, struct refusal *why) {
    struct db *copy = database_open(file, DB_READ, why);
    bool sound = copy && database_check_pages(copy, file, why);
    db_close(copy);
    if (!sound)
        return false;
    /* This also removes the write-ahead log, which would ruin the new file. */
    db_script(replica->db, "PRAGMA journal_mode = DELETE");
    if (db_failed(replica->db))
        return database_refuse_failure(replica->db, replica->path, why);
    db_close(replica->db);
    replica->db = NULL;
    /* The old log's removal is synced before the rename, and the new name by the opening. */
    if (chmod(file, 0600) != 0 || !file_sync(file) || !file_sync_name(replica->path) ||
        rename(file, replica->path) != 0)
        return refuse(why, "cannot_write", NULL, "cannot write %s: %s", replica->path,
                      strerror(errno));
    replica->db = database_open_for_server(replica->path, true, why);
    return replica->db;
}

bool replica_copy(const char *folder, const char *file, uint64_t *position, struct refusal *why) {
    struct db *copy =
        maintenance_backup(folder, file, why) ? database_open(file, DB_READ, why) : NULL;
    if (!copy)
        return false;
    *position = read_position(copy);
    bool copied = !db_failed(copy) || database_refuse_failure(copy, file, why);
    db_close(copy);
    return copied;
}

const char *replica_find_write(const char *name) {
    const struct operation *operation = operation_look_up(name, OPERATION_WRITE);
    return operation ? operation->name : NULL;
}

static json_t *mark_ledger(const struct operation_context *context, const json_t *arguments) {
    mark(context->db, json_text_at(arguments, "cluster"), json_int_at(arguments, "position"));
    return NULL;
}

const struct operation replica_operations[] = {
    {"mark_ledger", OPERATION_WRITE, mark_ledger},
    {0},
};
