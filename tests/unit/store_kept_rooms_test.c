/* A kept room's 180 days, on a clock that may be wrong. */
#include "store/checks.h"

#define HOUR_MS INT64_C(3600000)

static void keep_at_rest(struct rig *rig, const char *code, int64_t at) {
    rig_send(rig, "keep_room", "{'code':'%s','player':'mina','game':'snake','at':%" PRId64 "}",
             code, at);
    rig_send(rig, "save_room", "{'code':'%s','state':'s','resting':true,'at':%" PRId64 "}", code,
             at);
}

static struct rig *begin(void **state) {
    struct rig *rig = *state;
    add_account(rig, "mina");
    prune_at(rig, DAY(0), 0);
    keep_at_rest(rig, "FRIDAY", DAY(0));
    return rig;
}

static void describe(struct rig *rig, const char *fields, int64_t at) {
    rig_send(rig, "describe_kept_room", "{'code':'FRIDAY','game':'snake',%s,'at':%" PRId64 "}",
             fields, at);
}

static int64_t count_rooms(struct rig *rig) {
    rig_commit(rig);
    return rig_number(rig, "SELECT count(*) FROM rooms");
}

static void test_only_a_visit_starts_the_days_afresh(void **state) {
    struct rig *rig = begin(state);
    describe(rig, "'attended':true", DAY(100));
    describe(rig, "'attended':true", DAY(-400));
    describe(rig, "'attended':false", DAY(200));
    run_until(rig, DAY(280));
    assert_int_equal(count_rooms(rig), 1);
    run_until(rig, DAY(280) + 1);
    assert_int_equal(count_rooms(rig), 0);
    run_until(rig, DAY(295));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM kept_rooms"), 0);
}

static void test_a_clock_that_jumps_ahead_costs_neither_room_nor_match(void **state) {
    struct rig *rig = begin(state);
    for (int hour = 0; hour < 5; hour++)
        prune_at(rig, DAY(365) + hour * HOUR_MS, HOUR_MS);
    assert_int_equal(count_rooms(rig), 1);
    const json_t *found =
        rig_query(rig, "find_kept_room", "{'code':'FRIDAY','at':%" PRId64 "}", DAY(365));
    assert_true(json_is_false(json_object_get(found, "stale")));
}

static void test_a_visit_in_the_future_starts_to_age(void **state) {
    struct rig *rig = begin(state);
    describe(rig, "'attended':true", DAY(3650));
    run_until(rig, DAY(2));
    run_until(rig, DAY(181));
    assert_int_equal(count_rooms(rig), 1);
    run_until(rig, DAY(183));
    assert_int_equal(count_rooms(rig), 0);
}

static void test_a_late_handover_does_not_reopen_a_room(void **state) {
    struct rig *rig = begin(state);
    add_account(rig, "joon");
    rig_send(rig, "close_kept_room", "{'code':'FRIDAY','player':'mina','at':%" PRId64 "}", DAY(0));
    const json_t *answer =
        rig_write(rig, "keep_room",
                  "{'code':'FRIDAY','player':'joon','handover':true,'at':%" PRId64 "}", DAY(0));
    assert_true(json_bool_at(answer, "closed"));
}

static void test_a_room_that_was_lost_in_a_rated_match_can_be_closed(void **state) {
    struct rig *rig = begin(state);
    describe(rig, "'attended':true,'contested':true", DAY(0));
    for (int hours = 1; hours <= 3; hours += 2)
        assert_refused(rig_write(rig, "close_kept_room",
                                 "{'code':'FRIDAY','player':'mina','at':%" PRId64 "}",
                                 DAY(0) + hours * HOUR_MS),
                       hours == 1 ? "match_in_play" : "");
}

static void test_a_member_is_listed_the_last_ten_rooms(void **state) {
    struct rig *rig = begin(state);
    add_account(rig, "joon");
    add_account(rig, "dan");
    for (int room = 0; room < 12; room++) {
        rig_send(rig, "keep_room", "{'code':'R%d','player':'%s','game':'snake','at':1}", room,
                 room % 2 ? "mina" : "dan");
        rig_send(rig, "visit_kept_room", "{'code':'R%d','player':'joon','at':%d}", room, room);
    }
    rig_commit(rig);
    assert_int_equal(rig_number(rig, "SELECT min(at) FROM room_visits"), 2);
    rig_write(rig, "close_kept_room", "{'code':'R11','at':%" PRId64 "}", DAY(0));
    rig_write(rig, "release_kept_room", "{'code':'R10'}");
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM room_visits"), 8);
    rig_write(rig, "delete_player", "{'player':'joon','at':%" PRId64 "}", DAY(0));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM room_visits"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(test_only_a_visit_starts_the_days_afresh),
        RIG_TEST(test_a_clock_that_jumps_ahead_costs_neither_room_nor_match),
        RIG_TEST(test_a_visit_in_the_future_starts_to_age),
        RIG_TEST(test_a_member_is_listed_the_last_ten_rooms),
        RIG_TEST(test_a_late_handover_does_not_reopen_a_room),
        RIG_TEST(test_a_room_that_was_lost_in_a_rated_match_can_be_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
