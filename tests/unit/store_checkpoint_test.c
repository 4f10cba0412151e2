/* Checkpoints, seen from inside SQLite's file layer: they are held at the point where a commit can
 * ruin the file, and the log's syncs and fresh starts are counted.
 */
#include "store/checkpointer.h"
#include "store/checks.h"
#include "store/maintenance.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum { CHECKPOINT_LOCK = 1, PAGE_BYTES = 4096, PATIENCE_MS = 30000 };

static sqlite3_vfs *real_vfs, spy_vfs;
static const sqlite3_io_methods *real_database, *real_log;
static sqlite3_io_methods spy_database, spy_log;

static atomic_int checkpoints, log_syncs, fresh_starts;
static _Atomic int64_t log_bytes, wall_clock_lead_s;
/* Run once, inside the next checkpoint, when it has read the log's header. */
static void (*_Atomic intruder)(void);
static _Thread_local bool reads_header;

/* SQLite reads two copies of the header, with a barrier between, and makes no call after. To act
 * just after both reads, we act at the barrier, and show the old second copy until its next call.
 */
enum { HEADER_BYTES = 48 };
static _Thread_local char *second_copy;

static int spy_lock(sqlite3_file *file, int offset, int count, int flags) {
    if (second_copy)
        memcpy(second_copy, second_copy - HEADER_BYTES, HEADER_BYTES);
    second_copy = NULL;
    int code = real_database->xShmLock(file, offset, count, flags);
    if (offset == CHECKPOINT_LOCK && count == 1 && (flags & SQLITE_SHM_LOCK) && code == SQLITE_OK) {
        checkpoints++;
        reads_header = true;
    }
    return code;
}

static void spy_barrier(sqlite3_file *file) {
    real_database->xShmBarrier(file);
    void (*intrude)(void) = reads_header ? atomic_exchange(&intruder, NULL) : NULL;
    reads_header = false;
    if (!intrude)
        return;
    void volatile *index = NULL;
    char header[HEADER_BYTES];
    real_database->xShmMap(file, 0, 32768, 0, &index);
    memcpy(header, (char *)index, HEADER_BYTES);
    intrude();
    second_copy = (char *)index + HEADER_BYTES;
    memcpy(second_copy, header, HEADER_BYTES);
}

/* Counted only: the disk's speed is not under test. */
static int spy_sync(sqlite3_file *file, int flags) {
    (void)flags;
    log_syncs += file->pMethods == &spy_log;
    return SQLITE_OK;
}

static int spy_write(sqlite3_file *file, const void *bytes, int count, sqlite3_int64 offset) {
    fresh_starts += offset == 0;
    if (offset > log_bytes)
        log_bytes = offset;
    return real_log->xWrite(file, bytes, count, offset);
}

static int spy_open(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *out) {
    (void)vfs;
    int code = real_vfs->xOpen(real_vfs, name, file, flags, out);
    if (code == SQLITE_OK && (flags & SQLITE_OPEN_MAIN_DB)) {
        if (!real_database) {
            spy_database = *(real_database = file->pMethods);
            spy_database.xShmLock = spy_lock;
            spy_database.xShmBarrier = spy_barrier;
            spy_database.xSync = spy_sync;
        }
        file->pMethods = &spy_database;
    } else if (code == SQLITE_OK && (flags & SQLITE_OPEN_WAL)) {
        if (!real_log) {
            spy_log = *(real_log = file->pMethods);
            spy_log.xSync = spy_sync;
            spy_log.xWrite = spy_write;
        }
        file->pMethods = &spy_log;
    }
    return code;
}

static _Thread_local int (*real_clock_gettime)(clockid_t, struct timespec *);

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int clock_gettime(clockid_t clock, struct timespec *time) {
    if (!real_clock_gettime)
        *(void **)&real_clock_gettime = dlsym(RTLD_NEXT, "clock_gettime");
    int code = real_clock_gettime(clock, time);
    if (clock == CLOCK_REALTIME)
        time->tv_sec += wall_clock_lead_s;
    return code;
}

#define wait_until(condition)                                                                      \
    for (int waited_ms = 0; !(condition); waited_ms++, usleep(1000))                               \
    assert_true(waited_ms < PATIENCE_MS)

/* A writer and its checkpointer, without the store's queue between them and the test. */
static struct {
    struct rig *rig;
    struct db *writer;
    struct checkpointer *checkpointer;
    atomic_bool intruded;
} bench;

static void commit_pages(const char *name, int64_t pages) {
    db_run(bench.writer, "INSERT INTO journal_parts (match, lines) VALUES (?, zeroblob(?))",
           AS_TEXT(name), AS_INT(pages * PAGE_BYTES));
}

static void commit_as_writer(void) {
    commit_pages("intruder", 1);
    bench.intruded = true;
}

static void commit_as_admin(void) {
    struct refusal why;
    FILE *out = tmpfile();
    bench.intruded =
        maintenance_admin(bench.rig->folder, 2, (const char *[]){"ban", "mina"}, NULL, out, &why);
    fclose(out);
}

static void start_with_a_copied_log(struct rig *rig, int64_t pages) {
    struct refusal why;
    add_account(rig, "mina");
    rig_commit(rig);
    rig_close(rig);
    bench.rig = rig;
    bench.intruded = false;
    bench.writer = data_file_open_for_server(rig->path, false, &why);
    bench.checkpointer = checkpointer_start(rig->path, bench.writer, &why);
    commit_pages("before", pages);
    checkpointer_copy_now(bench.checkpointer);
}

/* The bug skips the start of the new log, once that has outgrown the old one. */
static void assert_nothing_is_lost(int64_t old_pages, const char *intruders_row) {
    assert_true(bench.intruded);
    commit_pages("after", old_pages + 100);
    assert_false(db_failed(bench.writer));
    checkpointer_stop(bench.checkpointer);
    db_close(bench.writer);
    assert_int_equal(rig_number(bench.rig, "SELECT quick_check = 'ok' FROM pragma_quick_check"), 1);
    assert_int_equal(rig_number(bench.rig, intruders_row), 1);
    assert_int_equal(rig_number(bench.rig, "SELECT 1 FROM journal_parts WHERE match = 'after'"), 1);
}

static void intrude_on_the_thread(struct rig *rig, void (*commit)(void), const char *its_row) {
    enum { ENOUGH_TO_ASK = 16000 };
    start_with_a_copied_log(rig, ENOUGH_TO_ASK);
    int before = checkpoints;
    intruder = commit;
    checkpointer_after_commit(bench.checkpointer);
    wait_until(checkpoints > before + 1);
    assert_nothing_is_lost(ENOUGH_TO_ASK, its_row);
}

static void test_the_writer_commits_inside_the_threads_checkpoint(void **state) {
    intrude_on_the_thread(*state, commit_as_writer,
                          "SELECT 1 FROM journal_parts WHERE match = 'intruder'");
}

static void test_an_admin_commits_inside_the_threads_checkpoint(void **state) {
    intrude_on_the_thread(*state, commit_as_admin, "SELECT banned FROM players");
}

static void test_an_admin_commits_inside_the_writers_checkpoint(void **state) {
    start_with_a_copied_log(*state, 100);
    intruder = commit_as_admin;
    checkpointer_copy_now(bench.checkpointer);
    assert_nothing_is_lost(100, "SELECT banned FROM players");
}

static void test_an_admin_runs_no_checkpoint_however_long_the_log(void **state) {
    start_with_a_copied_log(*state, 1);
    commit_pages("intruder", 2000);
    int before = checkpoints;
    commit_as_admin();
    assert_int_equal(checkpoints, before);
    assert_nothing_is_lost(1, "SELECT banned FROM players");
}

static void save_a_room(struct rig *rig, int serial) {
    static char state[100001];
    size_t length = sizeof state - 1 - (size_t)serial % 2;
    memset(state, 'a' + serial % 26, length);
    rig->port.write(
        rig->store, "save_room",
        json_pack("{ss si so}", "code", "R", "at", 1, "state", json_stringn_nocheck(state, length)),
        (struct store_reply){0});
    rig_commit(rig);
}

static void test_the_log_starts_afresh_under_steady_commits(void **state) {
    log_bytes = 0;
    fresh_starts = 0;
    for (int i = 0; fresh_starts < 2; i++) {
        save_a_room(*state, i);
        assert_true(log_bytes < 128 << 20);
    }
}

static void test_the_log_is_synced_behind_a_long_read_whatever_the_wall_clock_says(void **state) {
    struct rig *rig = *state;
    struct refusal why;
    /* To the kernel, this is a clock that was set back a day just after it was read. */
    wall_clock_lead_s = 86400;
    rig_reopen(rig);
    save_a_room(rig, 0);
    struct db *reader = data_file_open(rig->path, DB_WRITE, &why);
    db_script(reader, "PRAGMA wal_checkpoint; BEGIN; SELECT * FROM rooms");
    save_a_room(rig, 1);
    int before = log_syncs;
    wait_until(log_syncs > before);

    save_a_room(rig, 2);
    before = log_syncs;
    rig_close(rig);
    assert_int_equal(log_syncs, before + 1);
    db_close(reader);
    wall_clock_lead_s = 0;
}

int main(void) {
    spy_vfs = *(real_vfs = sqlite3_vfs_find(NULL));
    spy_vfs.zName = "spy";
    spy_vfs.xOpen = spy_open;
    sqlite3_vfs_register(&spy_vfs, true);
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_the_writer_commits_inside_the_threads_checkpoint),
        RIG_TEST(test_an_admin_commits_inside_the_threads_checkpoint),
        RIG_TEST(test_an_admin_commits_inside_the_writers_checkpoint),
        RIG_TEST(test_an_admin_runs_no_checkpoint_however_long_the_log),
        RIG_TEST(test_the_log_starts_afresh_under_steady_commits),
        RIG_TEST(test_the_log_is_synced_behind_a_long_read_whatever_the_wall_clock_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
