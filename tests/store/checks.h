/* cmocka, and assertions on the answers of a rig. */
#ifndef TESTS_STORE_CHECKS_H
#define TESTS_STORE_CHECKS_H

#include "base/calendar.h"
#include "base/json_read.h"
#include "store/rig.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_setup, rig_teardown)

#define assert_accepted(answer) assert_string_equal(rig_code(answer), "")
#define assert_refused(answer, code) assert_string_equal(rig_code(answer), code)
#define assert_int_at(value, path, number) assert_int_equal(int_at(value, path), number)
#define assert_text_at(value, path, text) assert_string_equal(text_at(value, path), text)
#define assert_null_at(value, path) assert_true(is_null_at(value, path))
#define assert_size_at(value, path, size) assert_int_equal(size_at(value, path), size)

static inline int64_t int_at(const json_t *value, const char *path) {
    const json_t *found = rig_at(value, path);
    return json_is_integer(found) ? json_integer_value(found) : INT64_MIN;
}

static inline const char *text_at(const json_t *value, const char *path) {
    const json_t *found = rig_at(value, path);
    return json_is_string(found) ? json_string_value(found) : "(no text)";
}

static inline bool is_null_at(const json_t *value, const char *path) {
    const json_t *found = rig_at(value, path);
    return json_is_null(found);
}

static inline size_t size_at(const json_t *value, const char *path) {
    const json_t *found = rig_at(value, path);
    return json_is_array(found) ? json_array_size(found) : SIZE_MAX;
}

/* Noon on Wednesday 2026-03-04, and some days from it. */
#define DAY(days) (INT64_C(1772625600000) + (days)*DAY_MS)

/* The id, and the hash of the token, are the name. */
static inline void add_guest(struct rig *rig, const char *name) {
    rig_send(rig, "add_guest",
             "{'player':{'id':'%s','name':'%s'},'token_hash':'%s','at':%" PRId64 "}", name, name,
             name, DAY(0));
}

static inline void add_account(struct rig *rig, const char *name) {
    rig_send(rig, "add_account",
             "{'player':{'id':'%s','name':'%s'},'token_hash':'%s','password_hash':'h','at':%" PRId64
             "}",
             name, name, name, DAY(0));
}

#define BOARD "minesweeper-expert"
#define RANKED "'variant':'" BOARD "','board':'" BOARD "'"

/* `fields` are more arguments of "finish_match". A score under 0 stands for a loss. */
static inline void finish_solo(struct rig *rig, const char *match, const char *player,
                               int64_t score, int64_t at, const char *fields) {
    rig_send(rig, "finish_match",
             "{'match':'%s','game':'minesweeper','options':{},'started_at':0,'ended_at':%" PRId64
             ",%s,'results':[{'seat':0,'player':{'id':'%s'},'rank':1,'won':%s,'score':%" PRId64
             "}]}",
             match, at, fields, player, score < 0 ? "false" : "true", score);
}

static inline const json_t *read_board(struct rig *rig, const char *board, int64_t at,
                                       const char *fields) {
    rig_commit(rig);
    return rig_query(rig, "leaderboard_page", "{'board':'%s','at':%" PRId64 ",'limit':100%s%s}",
                     board, at, fields[0] ? "," : "", fields);
}

static inline const json_t *read_match(struct rig *rig, const char *match, int64_t at) {
    rig_commit(rig);
    return rig_query(rig, "find_match", "{'match':'%s','at':%" PRId64 "}", match, at);
}

/* Prunes all that is due at that reading of the clock, `ran_ms` of running after the last. */
static inline void prune_at(struct rig *rig, int64_t at, int64_t ran_ms) {
    for (int slices = 0;; slices++, ran_ms = 0) {
        const json_t *answer =
            rig_write(rig, "prune", "{'at':%" PRId64 ",'ran_ms':%" PRId64 "}", at, ran_ms);
        assert_accepted(answer);
        assert_true(slices < 1000);
        if (!json_bool_at(answer, "more"))
            return;
    }
}

/* As a server would that had been running all the while. */
static inline void run_until(struct rig *rig, int64_t at) {
    prune_at(rig, at, 1000 * DAY_MS);
}

#endif
