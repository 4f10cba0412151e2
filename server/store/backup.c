#include "store/data_file.h"
#include "store/file_sync.h"
#include "store/maintenance.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* A database is these files together. */
static const char *const suffixes[] = {"", "-wal", "-shm", NULL};

static char *with_suffix(const char *path, const char *suffix) {
    struct buffer joined = {0};
    /* SQLite would read a path that begins with "file:" as a URI. */
    buffer_printf(&joined, "%s%s%s", strncmp(path, "file:", 5) ? "" : "./", path, suffix);
    buffer_text(&joined);
    return joined.data;
}

static bool refuse_write(const char *path, const char *cause, struct refusal *why) {
    return refuse(why, "cannot_write", NULL, "cannot write %s: %s", path, cause);
}

static bool check_target(const char *file, const char *database, struct refusal *why) {
    struct stat target, own;
    if (stat(file, &target) != 0)
        return true;
    if (!S_ISREG(target.st_mode))
        return refuse_write(file, "it is not a plain file; name one, such as nolpan-backup.db",
                            why);
    bool is_own = false;
    for (size_t i = 0; suffixes[i] && !is_own; i++) {
        char *path = with_suffix(database, suffixes[i]);
        is_own =
            stat(path, &own) == 0 && own.st_dev == target.st_dev && own.st_ino == target.st_ino;
        free(path);
    }
    return !is_own || refuse(why, "same_file", NULL, "%s is the server's own database", file);
}

/* Copies one consistent state of `source` to a new, synced file beside `target`. Free the name. */
static char *copy_beside(struct db *source, const char *target, struct refusal *why) {
    char *copy = with_suffix(target, ".part-XXXXXX");
    int file = mkstemp(copy);
    if (file < 0) {
        refuse_write(target, strerror(errno), why);
        free(copy);
        return NULL;
    }
    db_run(source, "VACUUM INTO ?", AS_TEXT(copy));
    bool copied = !db_failed(source) && fsync(file) == 0;
    if (!copied) {
        refuse_write(target, db_failed(source) ? db_error_message(source) : strerror(errno), why);
        unlink(copy);
        free(copy);
    }
    close(file);
    return copied ? copy : NULL;
}

static bool sync_name(const char *path, struct refusal *why) {
    return file_sync_name(path) || refuse_write(path, strerror(errno), why);
}

/* Takes `copy`. */
static bool move_into_place(char *copy, const char *target, struct refusal *why) {
    bool moved = rename(copy, target) == 0 || refuse_write(target, strerror(errno), why);
    if (!moved)
        unlink(copy);
    free(copy);
    return moved && sync_name(target, why);
}

bool maintenance_backup(const char *folder, const char *file, struct refusal *why) {
    char *path = data_file_path(folder, DATA_FILE_NAME);
    struct db *source = data_file_open(path, DB_READ, why);
    char *copy = source && check_target(file, path, why) ? copy_beside(source, file, why) : NULL;
    db_close(source);
    free(path);
    return copy && move_into_place(copy, file, why);
}

/* A write-ahead log that stayed behind would be applied to the restored file, and ruin it. */
static bool set_aside(const char *path, struct refusal *why) {
    char mark[48];
    time_t now = time(NULL);
    strftime(mark, sizeof mark, ".before-%Y%m%d-%H%M%S", gmtime_r(&now, &(struct tm){0}));
    char *aside = with_suffix(path, mark);
    bool moved = access(aside, F_OK) != 0 || refuse_write(aside, "it exists; try again", why);
    for (size_t i = 0; suffixes[i] && moved; i++) {
        char *from = with_suffix(path, suffixes[i]), *to = with_suffix(aside, suffixes[i]);
        moved = rename(from, to) == 0 || errno == ENOENT || refuse_write(to, strerror(errno), why);
        free(from);
        free(to);
    }
    free(aside);
    return moved && sync_name(path, why);
}

/* So that a restore by root leaves a file that the server's own user can open. */
static bool give_to_folders_owner(const char *path, const char *folder, struct refusal *why) {
    struct stat owner;
    return geteuid() != 0 ||
           (stat(folder, &owner) == 0 && chown(path, owner.st_uid, owner.st_gid) == 0) ||
           refuse_write(path, strerror(errno), why);
}

static bool restore_to(const char *folder, const char *path, struct db *source,
                       struct refusal *why) {
    char *copy = copy_beside(source, path, why);
    if (copy && !(give_to_folders_owner(copy, folder, why) && set_aside(path, why))) {
        unlink(copy);
        free(copy);
        return false;
    }
    return copy && move_into_place(copy, path, why);
}

bool maintenance_restore(const char *folder, const char *file, struct refusal *why) {
    char *path = data_file_path(folder, DATA_FILE_NAME), *source_path = with_suffix(file, "");
    struct db *source =
        check_target(file, path, why) ? data_file_open(source_path, DB_READ, why) : NULL;
    int lock = source && data_file_check_pages(source, file, why)
                   ? data_file_lock_folder(folder, why)
                   : -1;
    bool restored = lock >= 0 && restore_to(folder, path, source, why);
    if (lock >= 0)
        close(lock);
    db_close(source);
    free(source_path);
    free(path);
    return restored;
}
