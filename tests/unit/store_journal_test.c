/* Rooms and their journals: through folds, restarts and a failing disk. */
#include "base/rng.h"
#include "store/checks.h"

#include <sys/resource.h>

static void append(struct rig *rig, const char *match, const char *lines) {
    rig->port.append(rig->store, match, lines, strlen(lines));
}

static void save_room(struct rig *rig, const char *code, const char *match, bool resting) {
    rig_send(rig, "save_room", "{'code':'%s','state':'s','match':'%s','resting':%s,'at':1}", code,
             match, resting ? "true" : "false");
}

static const json_t *load_room(struct rig *rig, const char *code) {
    return rig_write(rig, "load_room", "{'code':'%s'}", code);
}

static void test_a_write_sees_the_appends_before_it_and_none_after(void **state) {
    struct rig *rig = *state;
    save_room(rig, "ROOM", "m", false);
    add_guest(rig, "mina");
    append(rig, "m", "one\n");
    append(rig, "other", "x\n");
    append(rig, "m", "two\n");
    finish_solo(rig, "m", "mina", 5, DAY(0), RANKED);
    append(rig, "m", "three\n");
    assert_int_equal(rig->port.written(rig->store), 7);
    assert_int_equal(rig->port.committed(rig->store), 0);
    assert_text_at(load_room(rig, "ROOM"), "journal", "one\ntwo\nthree\n");
    assert_int_equal(rig->port.committed(rig->store), 8);
    assert_int_equal(store_stats(rig->store).commits, 1);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM journal_log"), 1);
    assert_text_at(rig_query(rig, "find_replay", "{'match':'m','at':1}"), "journal", "one\ntwo\n");
}

static void collect(void *rooms, const json_t *stored) {
    json_object_set(rooms, json_text_at(stored, "code"), (json_t *)stored);
}

static void test_a_start_restores_live_rooms_and_drops_bare_claims(void **state) {
    struct rig *rig = *state;
    assert_accepted(rig_write(rig, "claim_room", "{'code':'BARE','at':1}"));
    assert_refused(rig_write(rig, "claim_room", "{'code':'BARE','at':1}"), "code_taken");
    assert_refused(load_room(rig, "BARE"), "no_such_room");
    append(rig, "old", "gone\n");
    save_room(rig, "LIVE", "old", false);
    append(rig, "new", "kept\n");
    save_room(rig, "LIVE", "new", false);
    append(rig, "asleep", "zzz\n");
    save_room(rig, "REST", "asleep", true);
    rig_commit(rig);

    rig_reopen(rig);
    json_t *rooms = json_object();
    store_each_live_room(rig->store, collect, rooms);
    assert_int_equal(json_object_size(rooms), 1);
    assert_text_at(rooms, "LIVE.journal", "kept\n");
    json_decref(rooms);
    assert_text_at(load_room(rig, "REST"), "journal", "zzz\n");
    assert_accepted(rig_write(rig, "claim_room", "{'code':'BARE','at':1}"));
    save_room(rig, "BARE", "old", false);
    assert_null_at(load_room(rig, "BARE"), "journal");
}

enum { ROOM_COUNT = 150, LINE_BYTES = 700 };

struct model_room {
    char code[16], match[16];
    struct buffer journal;
};

static void assert_stored(struct rig *rig, struct model_room *room) {
    const json_t *stored = load_room(rig, room->code);
    assert_true(strcmp(json_text_at(stored, "journal"), buffer_text(&room->journal)) == 0);
    json_array_clear(rig->answers);
}

static void begin_match(struct rig *rig, struct model_room *room, int number) {
    snprintf(room->match, sizeof room->match, "m%d", number);
    room->journal.length = 0;
    save_room(rig, room->code, room->match, false);
}

static void test_journals_equal_a_model_through_folds_and_restarts(void **state) {
    struct rig *rig = *state;
    struct rng rng;
    rng_seed_number(&rng, 7);
    struct model_room rooms[ROOM_COUNT] = {0};
    for (int i = 0; i < ROOM_COUNT; i++) {
        snprintf(rooms[i].code, sizeof rooms[i].code, "R%d", i);
        begin_match(rig, &rooms[i], i);
    }
    int64_t parts_before = 0, restarts_in_mid_fold = 0;
    for (int step = ROOM_COUNT; step < 20000; step++) {
        struct model_room *room = &rooms[rng_below(&rng, ROOM_COUNT)];
        size_t from = room->journal.length;
        buffer_printf(&room->journal, "%*d\n", LINE_BYTES, step);
        append(rig, room->match, buffer_text(&room->journal) + from);
        if (rng_below(&rng, 100) == 0)
            begin_match(rig, room, step);
        if (rng_below(&rng, 30) != 0)
            continue;
        assert_stored(rig, room);
        int64_t parts = rig_number(rig, "SELECT max(id) FROM journal_parts");
        if (parts > parts_before && rng_below(&rng, 2)) {
            rig_reopen(rig);
            restarts_in_mid_fold++;
        }
        parts_before = parts;
    }
    assert_true(restarts_in_mid_fold > 2);
    assert_true(rig_number(rig, "SELECT sum(length(entries)) FROM journal_log") < 5 << 20);
    rig_commit(rig);
    rig_reopen(rig);
    for (int i = 0; i < ROOM_COUNT; i++) {
        assert_stored(rig, &rooms[i]);
        rig_send(rig, "delete_room", "{'code':'%s'}", rooms[i].code);
        buffer_free(&rooms[i].journal);
    }
    rig_commit(rig);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM journal_parts"), 0);
}

/* The log's header counts how often it has started afresh. */
static int count_log_restarts(const struct rig *rig) {
    char *path = data_file_path(rig->folder, DATA_FILE_NAME "-wal");
    FILE *log = fopen(path, "rb");
    unsigned char header[16] = {0};
    assert_non_null(log);
    assert_int_equal(fread(header, 1, sizeof header, log), sizeof header);
    fclose(log);
    free(path);
    return header[15];
}

static void test_the_write_ahead_log_starts_afresh_under_ceaseless_commits(void **state) {
    struct rig *rig = *state;
    int restarts = count_log_restarts(rig);
    for (int i = 0; i < 20000 && count_log_restarts(rig) == restarts; i++) {
        rig_send(rig, "save_room", "{'code':'R','state':'%0*d','at':1}", 40000 + i % 2, i);
        rig_commit(rig);
    }
    assert_int_not_equal(count_log_restarts(rig), restarts);
}

static void limit_file_size(rlim_t bytes) {
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

static void test_a_failed_commit_is_not_confirmed_and_lands_once_later(void **state) {
    struct rig *rig = *state;
    add_guest(rig, "mina");
    save_room(rig, "ROOM", "m", false);
    append(rig, "m", "one\n");
    rig_commit(rig);
    uint64_t committed = rig->port.committed(rig->store);

    limit_file_size(0);
    append(rig, "m", "two\n");
    finish_solo(rig, "m", "mina", 5, DAY(0), RANKED);
    while (!rig->port.failing(rig->store))
        rig_turn(rig);
    append(rig, "m", "three\n");
    bool drained = store_drain(rig->store, 400);
    const json_t *during = rig_query(rig, "find_match", "{'match':'m','at':1}");
    limit_file_size(RLIM_INFINITY);
    assert_false(drained);
    assert_refused(during, "no_such_match");
    assert_int_equal(rig->port.committed(rig->store), committed);

    assert_text_at(load_room(rig, "ROOM"), "journal", "one\ntwo\nthree\n");
    assert_false(rig->port.failing(rig->store));
    assert_true(store_stats(rig->store).failed_commits > 0);
    assert_int_equal(rig_number(rig, "SELECT played FROM stats"), 1);
    rig_reopen(rig);
    assert_text_at(load_room(rig, "ROOM"), "journal", "one\ntwo\nthree\n");
}

static void test_a_write_that_can_never_succeed_holds_up_no_other(void **state) {
    struct rig *rig = *state;
    add_guest(rig, "mina");
    append(rig, "m", "one\n");
    assert_refused(rig_write(rig, "finish_match",
                             "{'match':'m','game':'g','options':{},'started_at':1,'ended_at':2,"
                             "'results':[{'player':{'id':'mina'}}]}"),
                   "internal");
    assert_false(rig->port.failing(rig->store));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM matches"), 0);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM players"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_a_write_sees_the_appends_before_it_and_none_after),
        RIG_TEST(test_a_start_restores_live_rooms_and_drops_bare_claims),
        RIG_TEST(test_journals_equal_a_model_through_folds_and_restarts),
        RIG_TEST(test_the_write_ahead_log_starts_afresh_under_ceaseless_commits),
        RIG_TEST(test_a_failed_commit_is_not_confirmed_and_lands_once_later),
        RIG_TEST(test_a_write_that_can_never_succeed_holds_up_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
