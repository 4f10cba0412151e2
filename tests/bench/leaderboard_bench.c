/* The CPU cost of a leaderboard's pages at ten thousand results and at a million (or the first
 * argument). It is the hardest case: every result is another player's best, in all four periods.
 */
#include "base/rng.h"
#include "store/operation_table.h"
#include "store/page_cursor.h"
#include "store/rankings.h"
#include "store/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define BOARD "minesweeper-expert"
#define NOW INT64_C(1772625600000)

enum { SMALL = 10000, LARGE = 1000000, ROUNDS = 10, QUERIES_A_ROUND = 100, PAGE = 50 };
enum kind { FIRST_PAGE, DEEP_PAGE, AROUND, KIND_COUNT };

struct sample {
    struct rig *rig;
    struct db *db;
    int size;
};

static void check(struct db *db) {
    if (db_failed(db)) {
        fprintf(stderr, "%s\n", db_error_message(db));
        exit(1);
    }
}

/* In bulk, the rows that "finish_match" would make one at a time. Times bunch around 170 s. */
static void fill(struct db *db, int size) {
    db_script(db,
              "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -400000;"
              "BEGIN; CREATE TEMP TABLE runs (id, name, score, at)");
    db_run(db,
           "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?)"
           " INSERT INTO runs SELECT lower(hex(randomblob(8))), 'p' || i, 30000 +"
           " abs(random() % 140000) + abs(random() % 140000), ? - i FROM n",
           AS_INT(size), AS_INT(NOW));
    db_script(db, "INSERT INTO players (id, name, name_key, guest, created_at, seen_at)"
                  " SELECT id, name, name, 0, at, at FROM runs ORDER BY id");
    db_run(
        db,
        "INSERT INTO results (match, seat, player, at, rank, score, won, status, board, sort_key,"
        " details) SELECT id, 0, id, at, 1, score, 1, 'ranked', ?, ? + score, json_object("
        "'seat', 0, 'rank', 1, 'score', score, 'won', json('true'), 'time_ms', score,"
        " 'bbbv', 170, 'clicks', 240, 'bbbv_done', 170, 'cleared', 412, 'mines_hit', 0,"
        " 'flags', score % 50) FROM runs ORDER BY id",
        AS_TEXT(BOARD), AS_INT(rankings_record_key(BOARD, 0)));
    for (enum period period = PERIOD_ALL; period < PERIOD_COUNT; period++)
        db_run(db, "INSERT INTO lists (board, period, first_day, total) VALUES (?, ?, ?, ?)",
               AS_TEXT(BOARD), AS_TEXT(period_names[period]),
               AS_INT(calendar_span(period, NOW / DAY_MS).first_day), AS_INT(size));
    db_run(db,
           "INSERT INTO entries SELECT l.id, ? + score, at, r.id, name, 0, score, r.id"
           " FROM lists l, runs r ORDER BY 1, 2, 3",
           AS_INT(rankings_record_key(BOARD, 0)));
    for (int level = 0; level < RANKINGS_LEVELS; level++)
        db_run(db,
               "INSERT INTO tallies SELECT l.id, ?1, bucket, n FROM lists l,"
               " (SELECT sort_key >> ?2 AS bucket, count(*) AS n FROM entries WHERE list = 1"
               " GROUP BY 1)",
               AS_INT(level), AS_INT(level * RANKINGS_BITS_A_LEVEL));
    db_script(db, "COMMIT");
    check(db);
}

static struct sample make_sample(int size) {
    struct refusal why;
    struct rig *rig = rig_create();
    rig_close(rig);
    struct db *db = data_file_open(rig->path, DB_WRITE, &why);
    fill(db, size);
    db_close(db);
    rig_reopen(rig);
    return (struct sample){rig, data_file_open(rig->path, DB_READ, &why), size};
}

static json_t *make_query(const struct sample *sample, enum period period, enum kind kind,
                          struct rng *rng) {
    json_t *query = json_pack("{ss ss si sI}", "board", BOARD, "period", period_names[period],
                              "limit", PAGE, "at", (json_int_t)NOW);
    struct page_cursor deep = {.key = rankings_record_key(BOARD, 170000 + rng_below(rng, 100000)),
                               .id = "0"};
    if (kind == DEEP_PAGE)
        json_object_set_new(query, "cursor", page_cursor_to_json(&deep));
    if (kind == AROUND)
        json_object_set_new(query, "around",
                            json_sprintf("p%u", rng_below(rng, (uint32_t)sample->size)));
    return query;
}

static double measure_us(const struct sample *sample, enum period period, enum kind kind,
                         struct rng *rng) {
    const struct operation *operation = operation_find("leaderboard_page", OPERATION_QUERY);
    clock_t start = clock();
    for (int i = 0; i < QUERIES_A_ROUND; i++) {
        json_t *query = make_query(sample, period, kind, rng);
        json_t *page =
            operation_query(&(struct operation_context){.db = sample->db}, operation, query);
        if (json_array_size(json_object_get(page, "rows")) != PAGE)
            abort();
        json_decref(page);
        json_decref(query);
    }
    return (double)(clock() - start) / CLOCKS_PER_SEC * 1e6 / QUERIES_A_ROUND;
}

int main(int argc, char **argv) {
    static const char *const kinds[] = {"first page", "deep page", "around a name"};
    int large = argc > 1 ? (int)strtol(argv[1], NULL, 10) : LARGE;
    struct sample samples[] = {make_sample(SMALL), make_sample(large)};
    struct rng rng;
    rng_seed_number(&rng, 1);
    printf("%-6s  %-14s  %12d  %12d  %6s\n", "period", "50 rows", SMALL, large, "ratio");
    for (enum period period = PERIOD_ALL; period < PERIOD_COUNT; period++) {
        for (enum kind kind = FIRST_PAGE; kind < KIND_COUNT; kind++) {
            double us[2] = {0};
            for (int round = 0; round < 2 * ROUNDS; round++)
                us[round % 2] += measure_us(&samples[round % 2], period, kind, &rng) / ROUNDS;
            printf("%-6s  %-14s  %9.0f us  %9.0f us  %6.2f\n", period_names[period], kinds[kind],
                   us[0], us[1], us[1] / us[0]);
        }
    }
    for (int i = 0; i < 2; i++) {
        db_close(samples[i].db);
        rig_destroy(samples[i].rig);
    }
    return 0;
}
