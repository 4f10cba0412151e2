/* Events whose people are banned or deleted, their news, and their pruning. */
#include "store/events.h"

static bool exists(struct rig *rig, const char *code) {
    rig_commit(rig);
    return !rig_code(rig_query(rig, "find_event", "{'code':'%s'}", code))[0];
}

static int64_t rows_left(struct rig *rig) {
    return rig_number(rig, "SELECT count(*) FROM (SELECT 1 FROM events UNION ALL"
                           " SELECT 1 FROM event_rounds UNION ALL SELECT 1 FROM event_players"
                           " UNION ALL SELECT 1 FROM event_tables UNION ALL SELECT 1 FROM rooms"
                           " UNION ALL SELECT 1 FROM event_seats"
                           " UNION ALL SELECT 1 FROM deleted_events)");
}

static int64_t version(struct rig *rig) {
    rig_commit(rig);
    return int_at(rig_query(rig, "poll_events", "{'watched':['E'],'at':0}"), "versions.E");
}

static void the_banned_and_deleted_lose_their_names_and_seats(void **state) {
    struct rig *rig = *state;
    gather(rig, 3, "'rounds':[" TIMED "," TIMED "]");
    const json_t *tables = next_round(rig);
    join_guests(rig, "E", 3, 1);
    int64_t before = version(rig);
    rig_send(rig, "rename_guest", "{'player':{'id':'p2','name':'Mina'}}");
    rig_send(rig, "set_banned", "{'player':'p1','banned':true" AT, DAY(0));
    rig_send(rig, "delete_player", "{'player':'p0'}");
    rig_send(rig, "delete_player", "{'player':'p3'}");
    assert_int_equal(version(rig), before + 4);
    run_until(rig, DAY(0));
    assert_int_equal(
        rig_number(rig, "SELECT count(*) FROM rooms WHERE state LIKE '%\"name\":\"p0\"%'"), 0);
    for (size_t i = 0; i < 3; i++)
        finish_table(rig, json_array_get(tables, i), "1", 5);
    const json_t *event = read_event(rig);
    assert_text_at(event, "phase", "between");
    assert_size_at(event, "standings", 3);
    assert_true(json_is_true(rig_at(event, "standings.0.player.deleted")));
    assert_text_at(event, "standings.1.player.name", "?");
    assert_text_at(event, "standings.2.player.name", "Mina");
    assert_int_equal(json_array_size(next_round(rig)), 1);
    rig_send(rig, "set_banned", "{'player':'p1','banned':false" AT, DAY(0));
    assert_text_at(read_event(rig), "standings.1.player.name", "p1");
}

static void an_event_outlives_its_organiser_once_it_has_a_time(void **state) {
    struct rig *rig = *state;
    gather(rig, 2, "'rounds':[" DUEL "," DUEL "]");
    create_event(rig, "IDEA", "'rounds':[" DUEL "]");
    create_event(rig, "DATED", "'rounds':[" DUEL "],'starts_at':5");
    finish_table(rig, json_array_get(next_round(rig), 0), "12", 0);
    rig_send(rig, "delete_player", "{'player':'host'}");
    assert_int_at(read_event(rig), "next_at", DAY(0) + 60000);
    assert_text_at(read_event(rig), "organiser.name", "?");
    assert_false(exists(rig, "IDEA"));
    assert_true(exists(rig, "DATED"));
}

static void a_ban_calls_off_what_has_not_begun(void **state) {
    struct rig *rig = *state;
    gather(rig, 2, "'rounds':[" DUEL "],'starts_at':5");
    rig_send(rig, "set_banned", "{'player':'host','banned':true" AT, DAY(0));
    assert_false(exists(rig, "E"));
}

static void the_result_is_news_and_in_profiles(void **state) {
    struct rig *rig = *state;
    rig_send(rig, "open_webhook", "{}");
    gather(rig, 4, "'rounds':[" AUCTION "]");
    const json_t *table = json_array_get(next_round(rig), 0);
    join_guests(rig, "E", 4, 1);
    finish_table(rig, table, "4312", 0);
    rig_send(rig, "set_banned", "{'player':'%s','banned':true" AT, text_at(table, "players.2"),
             DAY(0));
    const json_t *news =
        rig_at(rig_write(rig, "take_news", "{'sender':'a','hold_ms':1" AT, DAY(0)), "news");
    assert_text_at(news, "type", "event.finished");
    assert_size_at(news, "data.winners", 2);
    assert_text_at(news, "data.winners.0.player.name", text_at(table, "players.3"));
    assert_int_at(news, "data.winners.0.points", 67);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM feed WHERE subject = 'E'"), 1);
    const json_t *profile =
        rig_query(rig, "player_profile", "{'player':'%s'" AT, text_at(table, "players.1"), DAY(0));
    assert_int_at(profile, "events.0.rank", 3);
    assert_int_at(profile, "events.0.players", 4);
    assert_size_at(rig_query(rig, "player_profile", "{'player':'p4'" AT, DAY(0)), "events", 0);
    assert_size_at(parse_text(rig, rig_query(rig, "player_export", "{'player':'p4'}")), "events",
                   1);
}

static void matches_last_as_long_as_their_event(void **state) {
    struct rig *rig = *state;
    gather(rig, 600, "'rounds':[" AUCTION "]");
    rig_commit(rig);
    rig_script(rig, "UPDATE players SET guest = 0");
    const json_t *tables = next_round(rig);
    for (size_t i = 0; i < json_array_size(tables); i++)
        finish_table(rig, json_array_get(tables, i), "123456", 0);
    run_until(rig, DAY(0));
    run_until(rig, DAY(RIG_KEEP_EVENT_DAYS));
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM matches"), 100);
    assert_true(exists(rig, "E"));
    for (int i = 0; i < 1000 && exists(rig, "E"); i++)
        rig_write(rig, "prune", "{'at':%" PRId64 "}", DAY(RIG_KEEP_EVENT_DAYS + 1));
    rig_write(rig, "prune", "{'at':%" PRId64 "}", DAY(RIG_KEEP_EVENT_DAYS + 1));
    assert_in_range(rows_left(rig), 1000, 1300);
    run_until(rig, DAY(RIG_KEEP_EVENT_DAYS + 1));
    run_until(rig, DAY(RIG_KEEP_EVENT_DAYS + 1));
    assert_int_equal(rows_left(rig), 0);
    assert_int_equal(rig_number(rig, "SELECT count(*) FROM matches"), 0);
}

static void abandoned_events_end_or_go(void **state) {
    struct rig *rig = *state;
    char later[256];
    snprintf(later, sizeof later, "'rounds':[" DUEL "],'starts_at':%" PRId64, DAY(40));
    gather(rig, 2, "'rounds':[" DUEL "," DUEL "]");
    create_event(rig, "IDEA", "'rounds':[" DUEL "]");
    create_event(rig, "DATED", later);
    finish_table(rig, json_array_get(next_round(rig), 0), "12", 0);
    run_until(rig, DAY(0));
    run_until(rig, DAY(30));
    assert_text_at(read_event(rig), "phase", "between");
    assert_true(exists(rig, "IDEA"));
    run_until(rig, DAY(31));
    assert_text_at(read_event(rig), "phase", "over");
    assert_int_at(read_event(rig), "standings.0.points", 100);
    assert_false(exists(rig, "IDEA"));
    assert_true(exists(rig, "DATED"));
    run_until(rig, DAY(71));
    assert_false(exists(rig, "DATED"));
}

static void an_admin_stops_or_deletes_one_in_play(void **state) {
    struct rig *rig = *state;
    gather(rig, 4, "'rounds':[" DUEL "," DUEL "]");
    create_event(rig, "F", "'rounds':[" DUEL "]");
    join_guests(rig, "F", 4, 3);
    rig_send(rig, "start_round", "{'code':'F','by':'host'" AT, DAY(0));
    finish_table(rig, json_array_get(next_round(rig), 1), "12", 0);
    assert_text_at(rig_write(rig, "stop_event", "{'code':'E'" AT, DAY(0)), "phase", "over");
    assert_text_at(read_event(rig), "tables.0.state", "over");
    assert_size_at(read_event(rig), "rounds", 1);
    const json_t *page = rig_query(rig, "list_all_events", "{'limit':1}");
    assert_text_at(page, "events.0.code", "F");
    page = rig_query(rig, "list_all_events", "{'limit':1,'cursor':'%s'}", text_at(page, "next"));
    assert_text_at(page, "events.0.code", "E");
    assert_null_at(page, "next");

    const json_t *other = parse_text(rig, rig_query(rig, "event_text", "{'code':'F'}"));
    for (const char *code = "EF"; *code; code++)
        assert_accepted(rig_write(rig, "delete_event", "{'code':'%c'}", *code));
    assert_size_at(rig_write(rig, "report_tables", "{'tables':[{'room':'%s'}]}",
                             text_at(other, "tables.0.room")),
                   "close", 1);
    assert_refused(create_event(rig, "F", "'rounds':[" DUEL "]"), "code_taken");
    run_until(rig, DAY(0));
    assert_int_equal(rows_left(rig), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_banned_and_deleted_lose_their_names_and_seats),
        RIG_TEST(an_event_outlives_its_organiser_once_it_has_a_time),
        RIG_TEST(a_ban_calls_off_what_has_not_begun),
        RIG_TEST(the_result_is_news_and_in_profiles),
        RIG_TEST(matches_last_as_long_as_their_event),
        RIG_TEST(abandoned_events_end_or_go),
        RIG_TEST(an_admin_stops_or_deletes_one_in_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
