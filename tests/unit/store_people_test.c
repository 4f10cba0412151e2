/* What is stored about people besides their own rows: their names' looks, and rooms' documents. */
#include "store/checks.h"
#include "store/migrations.h"

#include <unistd.h>

#define MINA "{'id':'mina_id','name':'Mi \\'na\\''}"
#define ERASED "{'id':'mina_id','name':''}"
#define JOON "{'id':'joon_id','name':'Joon'}"

static void rest_room(struct rig *rig, const char *code, const char *document) {
    json_t *room = rig_json("%s", document);
    char *state = json_dumps(room, JSON_COMPACT);
    rig->port.write(rig->port.self, "save_room",
                    json_pack("{ss ss sb sI}", "code", code, "state", state, "resting", 1, "at",
                              (json_int_t)DAY(0)),
                    (struct store_reply){0});
    free(state);
    json_decref(room);
}

static void assert_room_is(struct rig *rig, const char *code, const char *document) {
    const char *state = text_at(rig_write(rig, "load_room", "{'code':'%s'}", code), "state");
    json_t *stored = json_loads(state, 0, NULL), *expected = rig_json("%s", document);
    if (!json_equal(stored, expected))
        fail_msg("%s is %s", code, state);
    json_decref(stored);
    json_decref(expected);
}

static void add_mina(struct rig *rig) {
    assert_accepted(rig_write(rig, "add_account", "{'player':" MINA ",'token_hash':'t','at':1}"));
}

#define RELEASED_ROOM(title, who)                                                                  \
    "{'title':'" title "','host':'mina_id','muted':['mina_id'],'members':[" who "," JOON "],"      \
    "'match':{'lineup':[" who "],'over':{'results':[{'player':" who ",'pace':0.1}]}}}"
#define ROOM(title, who, lines)                                                                    \
    "{'expires_at':1773000000000,'title':'" title "','owner':'mina_id',"                           \
    "'people':['x'," who "],'chat':[" lines "{'player':" JOON ",'text':'hi'}]}"
#define LINE "{'player':" MINA ",'text':'mine'},"

static void test_a_deleted_account_leaves_resting_rooms(void **state) {
    struct rig *rig = *state;
    add_mina(rig);
    rest_room(rig, "OLD", RELEASED_ROOM("Mi \\'na\\'", MINA));
    rest_room(rig, "NEW", ROOM("Evening", MINA, LINE LINE));
    rest_room(rig, "LEFT", "{'title':'Mi \\'na\\'','members':[" JOON "]}");
    rest_room(rig, "RENAMED", "{'title':'Min','people':[{'id':'mina_id','name':'Min'}]}");
    rig_commit(rig);
    rig_script(rig,
               "INSERT INTO rooms VALUES ('BAD', NULL, 0, 0, 'mina_id'), ('C', NULL, 0, 0, NULL)");
    int64_t stamps = rig_number(rig, "SELECT sum(saved_at) FROM rooms");
    assert_accepted(rig_write(rig, "delete_player", "{'player':'mina_id'}"));
    prune_at(rig, DAY(1), 0);
    assert_room_is(rig, "OLD", RELEASED_ROOM("", ERASED));
    assert_room_is(rig, "NEW", ROOM("Evening", ERASED, ""));
    assert_room_is(rig, "LEFT", "{'title':'','members':[" JOON "]}");
    assert_room_is(rig, "RENAMED", "{'title':'','people':[" ERASED "]}");
    assert_int_equal(rig_number(rig, "SELECT sum(saved_at) FROM rooms"), stamps);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM room_erasures"), 0);
}

static void test_a_deleted_guest_leaves_a_namesakes_title(void **state) {
    struct rig *rig = *state;
    rig_send(rig, "add_guest", "{'player':" JOON ",'token_hash':'t','at':1}");
    rest_room(rig, "OWN", "{'title':'Joon','people':['joon_id']}");
    rest_room(rig, "OTHER", "{'title':'Joon','people':['other']}");
    assert_accepted(rig_write(rig, "delete_player", "{'player':'joon_id'}"));
    prune_at(rig, DAY(1), 0);
    assert_room_is(rig, "OWN", "{'title':'','people':['joon_id']}");
    assert_room_is(rig, "OTHER", "{'title':'Joon','people':['other']}");
}

static int64_t rooms_naming(const struct rig *rig, const char *name) {
    char sql[80];
    snprintf(sql, sizeof sql, "SELECT count(*) FROM rooms WHERE instr(state, '%s')", name);
    return rig_number(rig, sql);
}

static void test_erasing_goes_in_slices_and_through_a_restart(void **state) {
    struct rig *rig = *state;
    char code[16];
    add_mina(rig);
    rig_send(rig, "add_guest", "{'player':" JOON ",'token_hash':'u','at':1}");
    for (int i = 0; i < 300; i++) {
        snprintf(code, sizeof code, "R%d", i);
        rest_room(rig, code, ROOM("Evening", MINA, LINE));
    }
    rig_send(rig, "delete_player", "{'player':'mina_id'}");
    assert_true(json_bool_at(rig_write(rig, "prune", "{'at':1,'ran_ms':0}"), "more"));
    assert_in_range(rooms_naming(rig, "mine"), 100, 299);
    assert_accepted(rig_write(rig, "delete_player", "{'player':'joon_id'}"));
    rig_reopen(rig);
    prune_at(rig, 1, 0);
    assert_int_equal(rooms_naming(rig, "Evening"), 300);
    assert_int_equal(rooms_naming(rig, "mine") + rooms_naming(rig, "Joon"), 0);
}

/* A node that replays the ledger must come to what the release came to. */
static void test_only_a_write_that_asks_for_it_refuses_a_look_alike(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    const char *write = "'player':{'id':'x','name':'rnina'},'token_hash':'x','at':1";
    static const char *const operations[] = {"add_guest", "rename_guest", "add_account"};
    for (size_t i = 0; i < 3; i++) {
        assert_refused(rig_write(rig, operations[i], "{%s,'distinct':true}", write), "name_taken");
        assert_accepted(rig_write(rig, operations[i], "{%s}", write));
    }
}

static void test_an_attempt_from_before_an_upgrade_finds_its_room(void **state) {
    struct rig *rig = *state;
    rig_close(rig);
    assert_int_equal(unlink(rig->path), 0);
    struct refusal why;
    struct db *db = db_open(rig->path, DB_CREATE, &why);
    data_file_migrate(db, migration_steps, 1);
    db_script(db, "INSERT INTO daily_attempts (player, board, day) VALUES"
                  " ('mina', 'daily', 20516), ('mina', 'daily', 20515), ('joon', 'daily', 20516);"
                  "INSERT INTO rooms (code, resting, saved_at, state) VALUES ('BAD', 1, 0, '{'),"
                  " ('PLAIN', 1, 0, '{\"match\":{\"date\":\"\",\"lineup\":[{\"id\":\"joon\"}]}}'),"
                  " ('DAILY', 1, 0,"
                  " '{\"match\":{\"date\":\"2026-03-04\",\"lineup\":[{\"id\":\"mina\"}]}}')");
    assert_false(db_failed(db));
    db_close(db);
    assert_true(rig_open(rig, &why));
    assert_text_at(rig_query(rig, "daily_status",
                             "{'board':'daily','player':'mina','at':%" PRId64 "}", DAY(0)),
                   "attempt.room", "DAILY");
    assert_int_equal(rig_number(rig, "SELECT count(room) FROM daily_attempts"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_a_deleted_account_leaves_resting_rooms),
        RIG_TEST(test_a_deleted_guest_leaves_a_namesakes_title),
        RIG_TEST(test_erasing_goes_in_slices_and_through_a_restart),
        RIG_TEST(test_only_a_write_that_asks_for_it_refuses_a_look_alike),
        RIG_TEST(test_an_attempt_from_before_an_upgrade_finds_its_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
