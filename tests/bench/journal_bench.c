/* The CPU cost of a journal append, all threads counted, beside the plain way: one keyed row an
 * append, on one thread, in the same transactions.
 */
#include "store/rig.h"

#include <stdio.h>
#include <time.h>

enum { MATCHES = 250, APPENDS = 1000000, MAX_COMMITS = 20000, PLAIN_SHARE = 10 };
static const char LINE[] = "[123456,2,\"flag\",17,23,1]\n";

static double now_us(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void name_match(int append, char id[17]) {
    memset(id, 'm', 16);
    id[0] = (char)('a' + append % MATCHES / 16);
    id[1] = (char)('a' + append % MATCHES % 16);
    id[16] = '\0';
}

static double measure_store_us(int commits, int group, double *longest_us) {
    struct rig *rig = rig_create();
    char id[17];
    double start = now_us(CLOCK_PROCESS_CPUTIME_ID);
    for (int commit = 0; commit < commits; commit++) {
        for (int i = 0; i < group; i++) {
            name_match(commit * group + i, id);
            rig->port.append(rig->store, id, LINE, sizeof LINE - 1);
        }
        double sent = now_us(CLOCK_MONOTONIC);
        rig_commit(rig);
        double waited = now_us(CLOCK_MONOTONIC) - sent;
        *longest_us = waited > *longest_us ? waited : *longest_us;
    }
    double took = now_us(CLOCK_PROCESS_CPUTIME_ID) - start;
    rig_destroy(rig);
    return took / commits / group;
}

static double measure_plain_us(int commits, int group) {
    struct rig *rig = rig_create();
    struct refusal why;
    char id[17];
    rig_close(rig);
    struct db *db = data_file_open_for_server(rig->path, false, &why);
    db_script(db, "CREATE TABLE moves (match, seq, line, PRIMARY KEY (match, seq)) WITHOUT ROWID");
    double start = now_us(CLOCK_PROCESS_CPUTIME_ID);
    for (int append = 0; append < commits * group;) {
        db_run(db, "BEGIN IMMEDIATE", NO_VALUES);
        for (int i = 0; i < group; i++, append++) {
            name_match(append, id);
            db_run(db, "INSERT INTO moves VALUES (?, ?, ?)", AS_TEXT(id), AS_INT(append),
                   AS_TEXT(LINE));
        }
        db_run(db, "COMMIT", NO_VALUES);
    }
    double took = now_us(CLOCK_PROCESS_CPUTIME_ID) - start;
    db_close(db);
    rig_destroy(rig);
    return took / commits / group;
}

int main(void) {
    static const int groups[] = {1, 16, 64, 250, 1000};
    printf("%16s  %10s  %10s  %6s  %14s\n", "appends a commit", "store", "plain", "ratio",
           "longest commit");
    for (size_t i = 0; i < sizeof groups / sizeof groups[0]; i++) {
        int group = groups[i];
        int commits = APPENDS / group < MAX_COMMITS ? APPENDS / group : MAX_COMMITS;
        double longest_us = 0, store_us = measure_store_us(commits, group, &longest_us);
        double plain_us = measure_plain_us(commits / PLAIN_SHARE, group);
        printf("%16d  %7.2f us  %7.2f us  %6.2f  %11.1f ms\n", group, store_us, plain_us,
               store_us / plain_us, longest_us / 1000);
    }
    return 0;
}
