/* An event's rounds in the store: seating, scoring, and what its organiser may do. */
#include "store/events.h"

static void assert_same(const json_t *found, const char *expected) {
    json_t *wanted = rig_json("%s", expected);
    if (!json_equal(found, wanted))
        fail_msg("%s is not %s", json_dumps(found, JSON_ENCODE_ANY), expected);
    json_decref(wanted);
}

static void assert_column(const json_t *rows, const char *path, const char *expected) {
    json_t *column = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_array_append_new(column, json_deep_copy(rig_at(json_array_get(rows, i), path)));
    assert_same(column, expected);
    json_decref(column);
}

static const json_t *standings(struct rig *rig) {
    return rig_at(read_event(rig), "standings");
}

static const json_t *report(struct rig *rig, const json_t *table, const char *fields) {
    return rig_write(rig, "report_tables", "{'tables':[{'room':'%s',%s}]" AT,
                     text_at(table, "room"), fields, DAY(0) + 20000);
}

static const json_t *poll_at(struct rig *rig, int64_t ms) {
    rig_commit(rig);
    return rig_query(rig, "poll_events", "{'watched':['E','NONE']" AT, DAY(0) + ms);
}

static void a_round_starts_once_as_resting_rooms(void **state) {
    struct rig *rig = *state;
    gather(rig, 13, "'rounds':[" AUCTION "," DUEL "]");
    assert_refused(rig_write(rig, "start_round", "{'code':'E','by':'p0'}"), "not_organiser");
    assert_refused(organise(rig, "start_round", ",'round':2"), "bad_field");
    const json_t *tables = next_round(rig);
    assert_refused(organise(rig, "start_round", ""), "round_in_play");
    assert_int_at(organise(rig, "start_round", ",'round':1"), "round", 1);
    rig_reopen(rig);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM rooms WHERE resting"), 3);
    assert_int_equal(rig_number(rig, "SELECT count(DISTINCT player) FROM event_seats"), 13);
    const json_t *room = rig_write(rig, "load_room", "{'code':'%s'}", text_at(tables, "1.room"));
    json_t *stored = json_loads(text_at(room, "state"), 0, NULL);
    assert_int_at(stored, "new_table.number", 2);
    assert_int_at(stored, "new_table.starts_at", DAY(0) + 15000);
    assert_text_at(stored, "new_table.players.3.name", text_at(tables, "1.players.3"));
    assert_int_at(stored, "new_table.options.secret", 1);
    assert_same(rig_at(read_event(rig), "rounds.0.options"), "{}");
    json_decref(stored);
}

static void a_table_takes_no_code_that_is_in_use(void **state) {
    struct rig *rig = *state;
    gather(rig, 2, "'rounds':[" DUEL "]");
    const json_t *first = json_array_get(next_round(rig), 0);
    /* The same seed draws the same codes: first of a stored room, then of a table that is over. */
    for (const char *code = "FG"; *code; code++) {
        char name[] = {*code, 0};
        create_event(rig, name, "'rounds':[" DUEL "]");
        for (int i = 0; i < 2; i++)
            rig_send(rig, "join_event", "{'code':'%s','player':'p%d'}", name, i);
        assert_accepted(rig_write(rig, "start_round", "{'code':'%s','by':'host'}", name));
        finish_table(rig, first, "12", 0);
    }
    rig_commit(rig);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM event_tables"), 3);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM rooms"), 2);
}

static void a_table_is_scored_once_with_the_absent_last(void **state) {
    struct rig *rig = *state;
    gather(rig, 5, "'rounds':[" AUCTION "," AUCTION "]");
    const json_t *table = json_array_get(next_round(rig), 0);
    finish_table(rig, table, "21-24", 7);
    finish_table(rig, table, "12345", 7);
    const json_t *event = read_event(rig);
    assert_text_at(event, "phase", "between");
    assert_null_at(event, "next_at");
    assert_text_at(event, "tables.0.match", text_at(table, "room"));
    assert_column(rig_at(event, "tables.0.results"), "points", "[63,100,0,63,25]");
    assert_column(rig_at(event, "tables.0.results"), "score", "[7,7,null,7,7]");
    assert_column(rig_at(event, "standings"), "rank", "[1,2,2,4,5]");
    assert_text_at(event, "standings.0.player.id", text_at(table, "players.1"));
}

static void bots_are_rivals_and_go_round(void **state) {
    struct rig *rig = *state;
    gather(rig, 3, "'rounds':[" DUEL "," DUEL "," DUEL "]");
    for (int round = 0; round < 3; round++) {
        const json_t *tables = next_round(rig);
        for (size_t i = 0; i < 2; i++) {
            const json_t *table = json_array_get(tables, i);
            finish_table(rig, table, int_at(table, "bots") ? "21" : "11", 0);
        }
    }
    assert_column(standings(rig), "points", "[100,100,100]");
    assert_text_at(read_event(rig), "phase", "over");
    assert_refused(rig_write(rig, "join_event", "{'code':'E','player':'host'}"), "event_over");
}

static void a_solo_round_is_provisional_until_it_closes(void **state) {
    struct rig *rig = *state;
    gather(rig, 5, "'rounds':[" TIMED "]");
    const json_t *tables = next_round(rig);
    finish_table(rig, json_array_get(tables, 0), "1", 9000);
    assert_column(standings(rig), "scores.0", "[100,null,null,null,null]");
    finish_table(rig, json_array_get(tables, 1), "1", 8000);
    finish_table(rig, json_array_get(tables, 2), "2", 100);
    report(rig, json_array_get(tables, 3), "'void':true,'came':[]");
    finish_table(rig, json_array_get(tables, 4), "2", 200);
    assert_column(rig_at(read_event(rig), "tables"), "results.0.points", "[75,100,38,0,38]");
    assert_column(standings(rig), "points", "[100,75,38,38,0]");
}

static void standings_remember_the_round_before(void **state) {
    struct rig *rig = *state;
    gather(rig, 2, "'rounds':[" TIMED "," TIMED "]");
    const json_t *tables = next_round(rig);
    for (size_t i = 0; i < 2; i++) {
        const json_t *table = json_array_get(tables, i);
        finish_table(rig, table, "1", text_at(table, "players.0")[1]);
    }
    join_guests(rig, "E", 2, 1);
    rig_send(rig, "leave_event", "{'code':'E','player':'p0'}");
    tables = next_round(rig);
    assert_int_equal(json_array_size(tables), 2);
    for (size_t i = 0; i < 2; i++)
        finish_table(rig, json_array_get(tables, i), "1", 5);
    assert_column(standings(rig), "scores", "[[100,null],[0,50],[null,50]]");
    assert_column(standings(rig), "previous_rank", "[1,2,null]");
    assert_column(standings(rig), "away", "[true,false,false]");
    const json_t *first =
        parse_text(rig, rig_query(rig, "event_round_text", "{'code':'E','round':1}"));
    assert_int_equal(int_at(first, "tables.0.results.0.points") +
                         int_at(first, "tables.1.results.0.points"),
                     100);
    assert_text_at(rig_query(rig, "event_csv", "{'code':'E'}"), "text",
                   "rank,name,guest,points,round_1,round_2,id\r\n1,p0,true,100,100,,p0\r\n"
                   "2,p1,true,50,0,50,p1\r\n2,p2,true,50,,50,p2\r\n");
}

static void reports_bring_back_removals_and_ended_tables(void **state) {
    struct rig *rig = *state;
    gather(rig, 3, "'rounds':[" AUCTION "," AUCTION "]");
    const json_t *table = json_array_get(next_round(rig), 0);
    assert_size_at(poll_at(rig, 14999), "overdue_tables", 0);
    assert_text_at(poll_at(rig, 15000), "overdue_tables.0", text_at(table, "room"));
    const char *playing =
        "'state':'playing','came':['p0','p1'],'places':[2,1],'ends_at':7,'progress':{'done':3}";
    assert_int_at(table, "starts_at", DAY(0) + 15000);
    int64_t version = int_at(poll_at(rig, 0), "versions.E");
    for (int i = 0; i < 2; i++)
        assert_same(report(rig, table, playing), "{'close':[],'remove':[]}");
    assert_int_at(poll_at(rig, 0), "versions.E", version + 1);
    assert_size_at(poll_at(rig, 24000), "overdue_tables", 0);
    assert_size_at(poll_at(rig, 25000), "overdue_tables", 1);
    assert_int_at(read_event(rig), "tables.0.progress.done", 3);
    assert_int_at(read_event(rig), "tables.0.ends_at", 7);
    assert_same(rig_at(read_event(rig), "tables.0.came"), "['p0','p1']");

    assert_accepted(organise(rig, "remove_from_event", ",'player':'p1'"));
    assert_column(rig_at(report(rig, table, playing), "remove"), "player", "['p1']");
    assert_refused(rig_write(rig, "join_event", "{'code':'E','player':'p1'}"), "kicked");
    assert_refused(organise(rig, "end_event_table", ",'room':'OTHER'"), "no_such_room");
    assert_accepted(rig_write(rig, "end_event_table", "{'code':'E','by':'host','room':'%s'}",
                              text_at(table, "room")));
    assert_text_at(report(rig, table, playing), "close.0", text_at(table, "room"));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM rooms"), 0);
    finish_table(rig, table, "123", 0);
    assert_column(standings(rig), "points", "[50,0]");
    assert_column(rig_at(read_event(rig), "removed"), "id", "['p1']");
    assert_accepted(organise(rig, "restore_to_event", ",'player':'p1'"));
    assert_column(standings(rig), "points", "[100,50,0]");

    table = json_array_get(next_round(rig), 0);
    report(rig, table, "'void':true,'came':['p2','p0','p1'],'places':[1,1,3]");
    assert_column(standings(rig), "points", "[125,100,75]");
}

static void an_ended_solo_table_keeps_its_score(void **state) {
    struct rig *rig = *state;
    gather(rig, 1, "'rounds':[" ROUND("pingpong", "'min_seats':1,'max_seats':1") "]");
    const json_t *table = json_array_get(next_round(rig), 0);
    report(rig, table, "'state':'playing','came':['p0'],'progress':{'seats':[{'score':9}]}");
    assert_accepted(rig_write(rig, "end_event_table", "{'code':'E','by':'host','room':'%s'}",
                              text_at(table, "room")));
    assert_int_at(read_event(rig), "tables.0.results.0.score", 9);
}

static void rounds_come_due_by_themselves(void **state) {
    struct rig *rig = *state;
    char fields[512];
    snprintf(fields, sizeof fields, "'rounds':[" DUEL "," DUEL "],'pause_s':7,'starts_at':%" PRId64,
             DAY(0) + 1000);
    gather(rig, 0, fields);
    assert_int_at(poll_at(rig, 999), "next_due_at", DAY(0) + 1000);
    assert_same(rig_at(poll_at(rig, 1000), "due"), "[{'code':'E','round':1}]");
    assert_refused(organise(rig, "start_round", ""), "no_players");
    assert_int_at(rig_write(rig, "start_round", "{'code':'E','round':1" AT, DAY(1)), "round", 0);
    assert_size_at(poll_at(rig, DAY_MS), "due", 0);

    join_guests(rig, "E", 0, 2);
    assert_int_at(read_event(rig), "next_at", DAY(0) + 30000);
    assert_int_at(rig_write(rig, "start_round", "{'code':'E','round':1" AT, DAY(0)), "round", 0);
    assert_int_at(rig_write(rig, "start_round", "{'code':'E','round':1" AT, DAY(1)), "round", 1);
    finish_table(rig, rig_at(read_event(rig), "tables.0"), "12", 0);
    assert_int_at(rig_write(rig, "start_round", "{'code':'E','round':1" AT, DAY(1)), "round", 1);
    assert_int_at(read_event(rig), "next_at", DAY(0) + 7000);
    assert_refused(organise(rig, "edit_event", ",'starts_at':5"), "bad_field");
    organise(rig, "edit_event", ",'pause_s':9");
    assert_int_at(read_event(rig), "next_at", DAY(0) + 9000);
    organise(rig, "edit_event", ",'pause_s':null");
    assert_null_at(poll_at(rig, 0), "next_due_at");
}

static void the_plan_changes_only_ahead(void **state) {
    struct rig *rig = *state;
    gather(rig, 2, "'rounds':[" DUEL "]");
    assert_refused(organise(rig, "drop_event_round", ",'round':1"), "bad_field");
    organise(rig, "add_event_round", ",'round':" TIMED);
    organise(rig, "add_event_round", ",'round':" AUCTION);
    const json_t *table = json_array_get(next_round(rig), 0);
    assert_refused(organise(rig, "drop_event_round", ",'round':1"), "bad_field");
    assert_refused(organise(rig, "finish_event", ""), "round_in_play");
    assert_accepted(organise(rig, "drop_event_round", ",'round':2"));
    assert_column(rig_at(read_event(rig), "rounds"), "game", "['pingpong','auction']");
    finish_table(rig, table, "12", 0);
    assert_refused(organise(rig, "hand_over_event", ",'player':'nobody'"), "no_such_player");
    assert_accepted(organise(rig, "hand_over_event", ",'player':'p1'"));
    assert_refused(organise(rig, "finish_event", ""), "not_organiser");
    assert_null(rig_at(read_event(rig), "removed"));
    assert_text_at(rig_write(rig, "drop_event_round", "{'code':'E','by':'p1','round':2}"), "phase",
                   "over");
}

static void limits_hold(void **state) {
    struct rig *rig = *state;
    gather(rig, 1000, "'rounds':[" AUCTION "]");
    assert_refused(rig_write(rig, "join_event", "{'code':'E','player':'host'}"), "event_full");
    assert_accepted(rig_write(rig, "join_event", "{'code':'E','player':'p7'}"));
    organise(rig, "remove_from_event", ",'player':'p7'");
    assert_accepted(rig_write(rig, "join_event", "{'code':'E','player':'host'}"));
    assert_refused(organise(rig, "restore_to_event", ",'player':'p7'"), "event_full");
    for (int i = 1; i < 20; i++)
        assert_accepted(organise(rig, "add_event_round", ",'round':" DUEL));
    assert_refused(organise(rig, "add_event_round", ",'round':" DUEL), "too_many_rounds");
    assert_refused(create_event(rig, "E", "'rounds':[" DUEL "]"), "code_taken");
    for (char code[] = "1"; code[0] <= '9'; code[0]++)
        assert_accepted(create_event(rig, code, "'rounds':[" DUEL "]"));
    assert_refused(create_event(rig, "X", "'rounds':[" DUEL "]"), "too_many_events");
    assert_int_equal(json_array_size(next_round(rig)), 167);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_round_starts_once_as_resting_rooms),
        RIG_TEST(a_table_takes_no_code_that_is_in_use),
        RIG_TEST(a_table_is_scored_once_with_the_absent_last),
        RIG_TEST(bots_are_rivals_and_go_round),
        RIG_TEST(a_solo_round_is_provisional_until_it_closes),
        RIG_TEST(standings_remember_the_round_before),
        RIG_TEST(reports_bring_back_removals_and_ended_tables),
        RIG_TEST(an_ended_solo_table_keeps_its_score),
        RIG_TEST(rounds_come_due_by_themselves),
        RIG_TEST(the_plan_changes_only_ahead),
        RIG_TEST(limits_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
