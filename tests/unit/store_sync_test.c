/* A new name outlasts a power cut only if its file is synced before, and its folder after. */
#include "store/checks.h"
#include "store/maintenance.h"
#include "store/replica.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_EVENTS = 256 };

/* A rename, or else a sync, of that inode. */
static struct event {
    bool is_rename;
    ino_t inode;
} events[MAX_EVENTS];
static _Atomic size_t event_count;

static void note(struct event event) {
    size_t index = event_count++;
    assert_true(index < MAX_EVENTS);
    events[index] = event;
}

static ino_t inode_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_ino : 0;
}

/* These two stand in for the C library's. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int fsync(int file) {
    struct stat status;
    int code = fstat(file, &status);
    note((struct event){false, status.st_ino});
    return code;
}

int rename(const char *from, const char *to) {
    note((struct event){true, inode_of(from)});
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* The place just past the first such event from `start` on. */
static size_t expect(size_t start, bool is_rename, ino_t inode) {
    while (start < event_count &&
           (events[start].is_rename != is_rename || events[start].inode != inode))
        start++;
    assert_true(start < event_count);
    return start + 1;
}

static void assert_moved_for_good(const char *file, const char *folder) {
    size_t synced = expect(0, false, inode_of(file));
    expect(expect(synced, true, inode_of(file)), false, inode_of(folder));
}

static void test_a_backup_and_a_restore_sync_the_folder(void **state) {
    struct rig *rig = *state;
    struct refusal why;
    char *file = data_file_path(rig->folder, "backup.db");
    event_count = 0;
    assert_true(maintenance_backup(rig->folder, file, &why));
    assert_moved_for_good(file, rig->folder);

    rig_close(rig);
    ino_t old = inode_of(rig->path);
    event_count = 0;
    assert_true(maintenance_restore(rig->folder, file, &why));
    assert_moved_for_good(rig->path, rig->folder);
    size_t set_aside = expect(expect(0, true, old), false, inode_of(rig->folder));
    expect(set_aside, true, inode_of(rig->path));
    free(file);
}

static void test_a_snapshot_takes_the_databases_place_for_good(void **state) {
    struct rig *rig = *state;
    struct refusal why;
    char *file = data_file_path(rig->folder, "snapshot.part");
    assert_true(maintenance_backup(rig->folder, file, &why));
    rig_close(rig);
    struct replica *replica = replica_open(rig->folder, &why);
    event_count = 0;
    assert_true(replica_replace(replica, file, &why));
    assert_moved_for_good(rig->path, rig->folder);
    replica_close(replica);
    free(file);
}

static void test_each_new_folder_is_synced_into_its_parent(void **state) {
    struct rig *rig = *state;
    struct refusal why;
    char *middle = data_file_path(rig->folder, "new"), *data = data_file_path(middle, "data/");
    event_count = 0;
    struct store *store = store_open(&(struct store_settings){.folder = data}, &why);
    assert_non_null(store);
    store_close(store);
    size_t made = expect(expect(0, false, inode_of(rig->folder)), false, inode_of(middle));
    expect(made, false, inode_of(data));
    free(data);
    free(middle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_a_backup_and_a_restore_sync_the_folder),
        RIG_TEST(test_a_snapshot_takes_the_databases_place_for_good),
        RIG_TEST(test_each_new_folder_is_synced_into_its_parent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
