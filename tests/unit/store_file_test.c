/* Which databases a server takes, and that it harms none that it refuses. */
#include "store/checks.h"
#include "store/migrations.h"

static struct buffer read_file(const char *path) {
    struct buffer contents = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    for (size_t count; (count = fread(buffer_reserve(&contents, 4096), 1, 4096, file));)
        contents.length += count;
    fclose(file);
    return contents;
}

static void overwrite(const char *path, long offset, size_t count) {
    FILE *file = fopen(path, "r+b");
    assert_non_null(file);
    assert_int_equal(fseek(file, offset, SEEK_SET), 0);
    while (count--)
        fputc(0xA5, file);
    fclose(file);
}

static void assert_refused_unharmed(struct rig *rig, const char *code, const char *advice) {
    struct buffer before = read_file(rig->path);
    struct refusal why;
    assert_false(rig_open(rig, &why));
    assert_string_equal(why.code, code);
    assert_non_null(strstr(why.message, rig->path));
    assert_non_null(strstr(why.message, advice));
    struct buffer after = read_file(rig->path);
    assert_int_equal(after.length, before.length);
    assert_memory_equal(after.data, before.data, before.length);
    buffer_free(&before);
    buffer_free(&after);
}

static void test_a_second_server_is_refused(void **state) {
    struct rig *rig = *state;
    struct refusal why;
    assert_false(rig_open(rig, &why));
    assert_string_equal(why.code, "folder_in_use");
    assert_non_null(strstr(why.message, rig->folder));
    assert_accepted(rig_write(rig, "claim_room", "{'code':'A','at':1}"));
}

static void test_a_newer_database_is_refused(void **state) {
    rig_close(*state);
    rig_script(*state, "PRAGMA user_version = 99");
    assert_refused_unharmed(*state, "newer_database", "upgrade");
}

static void test_another_programs_database_is_refused(void **state) {
    rig_close(*state);
    rig_script(*state, "PRAGMA application_id = 0");
    assert_refused_unharmed(*state, "foreign_database", "move the file");
}

static void test_a_damaged_header_is_refused(void **state) {
    struct rig *rig = *state;
    rig_close(rig);
    overwrite(rig->path, 0, 100);
    assert_refused_unharmed(rig, "damaged_database", "nolpan restore");
}

static void test_a_damaged_page_that_a_start_would_not_read_is_refused(void **state) {
    struct rig *rig = *state;
    int64_t offset =
        rig_number(rig, "SELECT (rootpage - 1) * page_size"
                        " FROM sqlite_schema, pragma_page_size WHERE name = 'ratings'");
    rig_close(rig);
    overwrite(rig->path, (long)offset, 64);
    assert_refused_unharmed(rig, "damaged_database", "nolpan restore");
}

static void test_a_malformed_journal_log_is_refused(void **state) {
    rig_close(*state);
    rig_script(*state, "INSERT INTO journal_log VALUES (0, x'016DFFFFFFFF')");
    assert_refused_unharmed(*state, "damaged_database", "nolpan restore");
}

static void test_migrations_run_once_and_all_or_nothing(void **state) {
    struct rig *rig = *state;
    const char *const steps[] = {[SCHEMA_VERSION - 1] = "not run again",
                                 "CREATE TABLE two (a)",
                                 "CREATE TABLE three (a)",
                                 "broken"};
    struct refusal why;
    struct db *db = data_file_open(rig->path, DB_WRITE, &why);
    data_file_migrate(db, steps, SCHEMA_VERSION + 3);
    assert_true(db_failed(db));
    db_rollback(db);
    assert_true(data_file_is_current(db));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM sqlite_schema WHERE name = 'two'"), 0);
    data_file_migrate(db, steps, SCHEMA_VERSION + 2);
    data_file_migrate(db, steps, SCHEMA_VERSION + 2);
    assert_false(db_failed(db));
    db_close(db);
    assert_int_equal(rig_number(rig, "SELECT user_version + (SELECT count(*) FROM two, three)"
                                     " FROM pragma_user_version"),
                     SCHEMA_VERSION + 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_a_second_server_is_refused),
        RIG_TEST(test_a_newer_database_is_refused),
        RIG_TEST(test_another_programs_database_is_refused),
        RIG_TEST(test_a_damaged_header_is_refused),
        RIG_TEST(test_a_damaged_page_that_a_start_would_not_read_is_refused),
        RIG_TEST(test_a_malformed_journal_log_is_refused),
        RIG_TEST(test_migrations_run_once_and_all_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
