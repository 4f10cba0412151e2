#include "store/data_file.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "store/file_sync.h"
#include "store/migrations.h"
#include "store/name_looks.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x4E6F6C70 /* "Nolp" */ };

char *data_file_path(const char *folder, const char *file_name) {
    struct buffer path = {0};
    /* SQLite would read a path that begins with "file:" as a URI. */
    buffer_printf(&path, "%s%s/%s", strncmp(folder, "file:", 5) ? "" : "./", folder, file_name);
    buffer_text(&path);
    return path.data;
}

static bool refuse_path(const char *action, const char *path, int error, struct refusal *why) {
    if (error != EACCES && error != EPERM && error != EROFS)
        return refuse(why, "bad_folder", "data", "cannot %s %s: %s; mend that, or set --data",
                      action, path, strerror(error));
    return refuse(why, "bad_folder", "data",
                  "cannot %s %s as uid %u: %s; give it to that user (chown -R %u), or set --data",
                  action, path, geteuid(), strerror(error), geteuid());
}

static bool make_lasting_folder(const char *path, mode_t mode) {
    return mkdir(path, mode) == 0 ? file_sync_name(path) : errno == EEXIST;
}

static bool make_folder(const char *folder, struct refusal *why) {
    char *path = alloc_text(folder);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (slash[1])
            make_lasting_folder(path, 0755); /* If this fails, so does the last one. */
        *slash = '/';
    }
    free(path);
    if (!make_lasting_folder(folder, 0700))
        return refuse_path("create the data folder", folder, errno, why);
    return true;
}

int data_file_lock_folder(const char *folder, struct refusal *why) {
    if (!make_folder(folder, why))
        return -1;
    char *path = data_file_path(folder, "nolpan.lock");
    int lock = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0644);
    int error = errno;
    free(path);
    if (lock < 0) {
        refuse_path("write to the data folder", folder, error, why);
        return -1;
    }
    if (faccessat(AT_FDCWD, folder, W_OK, AT_EACCESS) != 0)
        refuse_path("write to the data folder", folder, errno, why);
    else if (flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    else if (errno == EWOULDBLOCK)
        refuse(why, "folder_in_use", "data",
               "another server is using the data folder %s; stop it first, or set --data", folder);
    else
        refuse_path("lock the data folder", folder, errno, why);
    close(lock);
    return -1;
}

static bool refuse_damaged(const char *path, const char *cause, struct refusal *why) {
    return refuse(why, "damaged_database", NULL,
                  "%s is damaged (%.50s); put a backup in its place with `nolpan restore FILE`",
                  path, cause);
}

/* SQLite calls it an I/O error when there is no room for the log's index. */
static bool disk_is_full(const char *path) {
    struct statvfs disk;
    return statvfs(path, &disk) == 0 && disk.f_blocks > 0 && disk.f_bavail == 0;
}

bool data_file_refuse_failure(struct db *db, const char *path, struct refusal *why) {
    int code = db_error_code(db);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        return refuse_damaged(path, db_error_message(db), why);
    if (code == SQLITE_FULL || (code == SQLITE_IOERR && disk_is_full(path)))
        return refuse(why, "cannot_open", NULL,
                      "cannot write %s: the disk is full; make room on it", path);
    return refuse(why, "cannot_open", NULL,
                  "cannot use %s as uid %u: %s; check the disk's space and the folder's owner",
                  path, geteuid(), db_error_message(db));
}

static int64_t stored_version(struct db *db) {
    return db_number(db, "PRAGMA user_version", NO_VALUES);
}

static bool check_identity(struct db *db, const char *path, bool may_be_empty,
                           struct refusal *why) {
    bool empty = !db_number(db, "SELECT count(*) FROM sqlite_schema", NO_VALUES);
    bool ours = db_number(db, "PRAGMA application_id", NO_VALUES) == APPLICATION_ID;
    int64_t version = stored_version(db);
    if (db_failed(db))
        return data_file_refuse_failure(db, path, why);
    if (!ours && !(empty && may_be_empty))
        return refuse(why, "foreign_database", NULL,
                      "%s is not a Nolpan database; check the path, or move the file away", path);
    if (version > SCHEMA_VERSION)
        return refuse(why, "newer_database", NULL,
                      "%s is from a newer version of Nolpan (schema %d; this one knows %d); "
                      "upgrade, or restore an older backup",
                      path, (int)version, SCHEMA_VERSION);
    return true;
}

bool data_file_check_pages(struct db *db, const char *path, struct refusal *why) {
    json_t *check = db_row(db, "PRAGMA quick_check(1)", NO_VALUES);
    bool sound = strcmp(json_text_at(check, "quick_check"), "ok") == 0;
    json_decref(check);
    if (db_failed(db))
        return data_file_refuse_failure(db, path, why);
    return sound || refuse_damaged(path, "it fails SQLite's integrity check", why);
}

void data_file_migrate(struct db *db, const char *const *steps, int step_count) {
    int64_t version = stored_version(db);
    if (version >= step_count)
        return;
    name_looks_define_function(db);
    db_script(db, "BEGIN IMMEDIATE");
    for (int64_t step = version < 0 ? 0 : version; step < step_count; step++)
        db_script(db, steps[step]);
    char marks[96];
    snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
             APPLICATION_ID, step_count);
    db_script(db, marks);
}

bool data_file_is_current(struct db *db) {
    return stored_version(db) == SCHEMA_VERSION;
}

/* The file holds password hashes, and SQLite gives its side files the same mode. */
static bool create_private_file(const char *path, struct refusal *why) {
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return refuse_path("write to", path, errno, why);
    close(file);
    return file_sync_name(path) || refuse_path("write to", path, errno, why);
}

static bool prepare_for_server(struct db *db, const char *path, bool sync_full,
                               struct refusal *why) {
    /* Closing would otherwise checkpoint into a file that we have refused. */
    sqlite3_db_config(db_handle(db), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    if (!check_identity(db, path, true, why) || !data_file_check_pages(db, path, why))
        return false;
    sqlite3_db_config(db_handle(db), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    db_script(db, sync_full ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    /* Debian's default for secure_delete would write every freed page of the log again. */
    db_script(db, "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 83886080;"
                  "PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY");
    /* Writes touch few pages twice, and the kernel caches the rest anyway. */
    db_script(db, "PRAGMA cache_size = -512");
    data_file_migrate(db, migration_steps, SCHEMA_VERSION);
    return !db_failed(db) || data_file_refuse_failure(db, path, why);
}

struct db *data_file_open_for_server(const char *path, bool sync_full, struct refusal *why) {
    struct db *db = create_private_file(path, why) ? db_open(path, DB_CREATE, why) : NULL;
    if (db && !prepare_for_server(db, path, sync_full, why)) {
        db_close(db);
        return NULL;
    }
    return db;
}

bool data_file_create(const char *folder, struct refusal *why) {
    char draft_name[64];
    snprintf(draft_name, sizeof draft_name, DATA_FILE_NAME ".new-%d", getpid());
    char *draft = data_file_path(folder, draft_name);
    char *path = data_file_path(folder, DATA_FILE_NAME);
    struct db *db = make_folder(folder, why) ? data_file_open_for_server(draft, true, why) : NULL;
    bool made = db != NULL;
    db_close(db);
    if (made && !(link(draft, path) == 0 ? file_sync_name(path) : errno == EEXIST))
        made = refuse_path("write to", path, errno, why);
    unlink(draft);
    free(draft);
    free(path);
    return made;
}

struct db *data_file_open(const char *path, enum db_access access, struct refusal *why) {
    if (faccessat(AT_FDCWD, path, access == DB_READ ? R_OK : W_OK, AT_EACCESS) != 0) {
        refuse(why, "cannot_open", NULL, "cannot open %s as uid %u: %s; check the path and --data",
               path, geteuid(), strerror(errno));
        return NULL;
    }
    struct db *db = db_open(path, access, why);
    if (db && !check_identity(db, path, false, why)) {
        db_close(db);
        return NULL;
    }
    if (db)
        db_script(db, "PRAGMA temp_store = MEMORY");
    return db;
}
