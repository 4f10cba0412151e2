/* A row of the journal log, as a damaged file might hold it: a start either refuses it, or reads
 * the same journal from it as a plain walk over its entries does. */
#include "base/embedded.h"
#include "store/journal_log.h"
#include "store/log_entry.h"

#include <sodium.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct db *shared_database(void) {
    static struct db *db;
    struct refusal why;
    if (!db && sodium_init() >= 0 && (db = db_open(":memory:", DB_CREATE, &why)))
        db_script(db, embedded_schema_sql);
    return db;
}

static bool walk(const char *row, size_t size, struct buffer *journal) {
    size_t offset = 0;
    for (struct log_entry entry; log_entry_read(row, size, &offset, &entry);) {
        if (entry.match_length != 1 || entry.match[0] != 'm')
            continue;
        if (!entry.length)
            journal->length = 0;
        buffer_append(journal, entry.lines, entry.length);
    }
    return offset == size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct db *db = shared_database();
    db_run(db, "BEGIN", NO_VALUES);
    db_run(db, "INSERT INTO journal_log VALUES (0, ?)", AS_BLOB(data, size));
    struct journal_log *log = journal_log_create(db);
    journal_log_rebuild(log);
    struct buffer expected = {0}, found = {0};
    bool well_formed = walk((const char *)data, size, &expected);
    if (well_formed == db_failed(db))
        abort();
    journal_log_read(log, "m", &found);
    if (well_formed && (found.length != expected.length ||
                        memcmp(buffer_text(&found), buffer_text(&expected), found.length) != 0))
        abort();
    buffer_free(&expected);
    buffer_free(&found);
    journal_log_destroy(log);
    db_rollback(db);
    return 0;
}
