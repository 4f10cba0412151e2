/* An event's table, from its description in the store to what the store hears of it. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "games/round_choice.h"
#include "support/check.h"
#include "support/test_games.h"
#include "support/world.h"

#include <sodium.h>
#include <stdlib.h>

enum { SECOND_MS = 1000, MINUTE_MS = 60000, WAIT_MS = 15000, LIMIT_S = 600 };

#define CODE "ZTAB22"
#define MINES(options) "{\"game\":\"minesweeper\",\"options\":{" options "}}"
#define STRIP "\"width\":4,\"height\":1,\"layout\":[[1,0]]"
#define SOLO MINES(STRIP)
#define DUEL MINES("\"mode\":\"duel\"")
#define RACE MINES("\"mode\":\"race\"," STRIP)
#define DEALT_RACE MINES("\"mode\":\"race\"")
#define AUCTION "{\"game\":\"auction\"}"
#define SNAKE "{\"game\":\"snake\",\"options\":{\"tick_ms\":1000}}"
#define PINGPONG "{\"game\":\"pingpong\"}"
#define assert_ok(person, ...) assert_string_equal(person_say(person, __VA_ARGS__), "")
#define assert_refused(code, person, ...) assert_string_equal(person_say(person, __VA_ARGS__), code)
#define assert_phase(viewer, text) assert_string_equal(json_text_at((viewer)->room, "phase"), text)

static struct world *create_world(void) {
    struct world *world = world_create(1);
    for (int i = 0; i < WORLD_PEOPLE; i++) {
        person_connect(&world->people[i]);
        world_settle(world);
    }
    return world;
}

/* As the write that starts a round does, for the first `count` people. */
static void describe_table(struct world *world, const char *round, int count, int bots) {
    json_t *raw = json_loads(round, 0, NULL), *players = json_array();
    struct round_choice choice;
    struct refusal why;
    assert_true(round_choice_read(test_games(), raw, &choice, &why));
    for (int i = 0; i < count; i++)
        json_array_append_new(players, json_pack("{ss ss sb}", "id", world->people[i].id, "name",
                                                 "하늘", "guest", false));
    json_int_t now = world_unix_ms(world);
    json_t *state =
        json_pack("{s{ss si si ss ss sO so si sI sI si}}", "new_table", "event", "EVENT2", "round",
                  2, "number", 7, "title", "Friday", "game", choice.game->id, "options",
                  choice.options, "players", players, "bots", bots, "began_at", now, "starts_at",
                  now + WAIT_MS, "limit_s", LIMIT_S);
    char *text = json_dumps(state, 0);
    json_object_set_new(world->store.rooms, CODE,
                        json_pack("{ss sb}", "state", text, "resting", true));
    free(text);
    json_decref(state);
    json_decref(raw);
    round_choice_free(&choice);
}

static void arrive(struct person *person) {
    assert_string_equal(person_rejoin(person, CODE), "");
}

static struct world *seat(const char *round, int count, int bots, int arrivals) {
    struct world *world = create_world();
    describe_table(world, round, count, bots);
    for (int i = 0; i < arrivals; i++)
        arrive(&world->people[i]);
    return world;
}

static const json_t *news(const struct world *world) {
    return json_object_get(world->store.tables, CODE);
}

static bool has_ended(const struct world *world) {
    return strcmp(json_text_at(news(world), "state"), "over") == 0;
}

static const json_t *result_of(const struct world *world, size_t seat) {
    const json_t *result = json_array_get(json_object_get(news(world), "results"), seat);
    assert_non_null(result);
    return result;
}

/* `expected` has a bit for each person. */
static void assert_came(const struct world *world, unsigned expected) {
    const json_t *came = json_object_get(news(world), "came");
    unsigned found = 0;
    for (size_t at = 0; at < json_array_size(came); at++)
        for (int i = 0; i < WORLD_PEOPLE; i++)
            if (strcmp(json_string_value(json_array_get(came, at)), world->people[i].id) == 0)
                found |= 1U << i;
    assert_int_equal(found, expected);
    assert_int_equal(json_array_size(came), __builtin_popcount(expected));
}

static void assert_is_gone(struct world *world) {
    assert_null(json_object_get(world->store.rooms, CODE));
    assert_string_equal(person_rejoin(world->people, CODE), "no_such_room");
}

static void assert_is_void(struct world *world, unsigned came) {
    assert_true(json_bool_at(news(world), "void"));
    assert_came(world, came);
    assert_is_gone(world);
}

static void clear_strip(struct person *racer) {
    for (int x = 0; x < 4; x++)
        if (x != 1)
            assert_ok(racer, "{'type':'click','x':%d,'y':0}", x);
}

static void a_table_seats_only_its_players_and_reports_once(void **state) {
    (void)state;
    struct world *world = seat(DUEL, 2, 0, 0);
    struct person *first = world->people, *second = first + 1, *watcher = first + 2;
    arrive(watcher);
    assert_refused("not_seated", watcher, "{'type':'sit'}");
    arrive(second);
    assert_refused("not_host", second, "{'type':'start'}");
    assert_refused("not_host", second, "{'type':'stand'}");
    assert_refused("not_owner", second, "{'type':'close_room'}");
    assert_ok(second, "{'type':'leave'}");
    assert_ok(second, "{'type':'join','room':'" CODE "','spectate':true}");
    assert_string_equal(json_text_at(news(world), "state"), "gathering");
    assert_came(world, 2);
    world_crash(world);
    assert_phase(second, "waiting");
    arrive(first);
    assert_phase(second, "playing");
    assert_int_equal(second->seat, 1);
    assert_false(json_bool_at(second->room, "rated"));
    const json_t *shown = json_object_get(second->room, "table");
    assert_string_equal(json_text_at(shown, "event"), "EVENT2");
    assert_int_equal(json_int_at(shown, "number"), 7);
    assert_int_equal(json_int_at(shown, "ends_in_ms"), LIMIT_S * SECOND_MS);

    assert_ok(first, "{'type':'leave'}");
    assert_true(json_bool_at(result_of(world, 1), "won"));
    assert_came(world, 3);
    const json_t *match = json_object_get(world->store.matches, json_text_at(news(world), "match"));
    assert_string_equal(json_text_at(match, "why_unrated"), "event");
    assert_refused("not_host", second, "{'type':'rematch'}");
    arrive(first);
    assert_int_equal(first->seat, VIEWER_SPECTATOR);
    assert_int_equal(watcher->seat, VIEWER_SPECTATOR);
    world_crash(world);
    world_wait(world, MINUTE_MS);
    assert_null(second->room);
    assert_is_gone(world);
    uint64_t written = world->store.written;
    world_wait(world, MINUTE_MS);
    assert_int_equal(world->store.written, written);
    world_destroy(world);
}

static void a_table_starts_without_the_absent_and_puts_them_out_at_once(void **state) {
    (void)state;
    static const char *const rounds[] = {DEALT_RACE, AUCTION, SNAKE};
    for (size_t i = 0; i < COUNT_OF(rounds); i++) {
        struct world *world = seat(rounds[i], 3, 0, 2);
        world_wait(world, WAIT_MS - 1);
        assert_phase(world->people, "waiting");
        world_wait(world, SECOND_MS + 1);
        assert_phase(world->people, "playing");
        assert_came(world, 3);
        const json_t *seats = json_object_get(json_object_get(news(world), "progress"), "seats");
        for (size_t at = 0; at < 3; at++)
            assert_int_equal(json_bool_at(json_array_get(seats, at), "out"), at == 2);
        /* Only a seat that a bot covers can be had back. */
        arrive(&world->people[2]);
        world_wait(world, SECOND_MS);
        assert_came(world, strcmp(rounds[i], AUCTION) == 0 ? 7 : 3);
        world_destroy(world);
    }
    struct world *world = seat(DUEL, 2, 0, 1);
    world_wait(world, WAIT_MS);
    assert_true(json_bool_at(result_of(world, 0), "won"));
    assert_came(world, 1);
    world_destroy(world);
}

static void a_table_that_nobody_came_to_is_void_once_it_is_tended(void **state) {
    (void)state;
    struct world *world = seat(DUEL, 1, 1, 0);
    world_wait(world, WAIT_MS + 5 * SECOND_MS);
    hub_tend_table(world->hub, CODE);
    hub_tend_table(world->hub, "ZZZZ22");
    world_settle(world);
    assert_is_void(world, 0);
    assert_true(json_bool_at(json_object_get(world->store.tables, "ZZZZ22"), "void"));
    assert_int_equal(json_object_size(world->store.matches), 0);
    world_destroy(world);
}

static void an_odd_player_meets_a_bot(void **state) {
    (void)state;
    struct world *world = seat(DUEL, 1, 1, 1);
    assert_phase(world->people, "playing");
    world_wait(world, 5 * MINUTE_MS);
    assert_true(json_bool_at(result_of(world, 1), "bot"));
    assert_true(json_int_at(result_of(world, 1), "clicks") > 0);
    assert_came(world, 1);
    world_destroy(world);
}

static void a_solo_game_is_one_attempt_with_no_aids(void **state) {
    (void)state;
    struct world *world = seat(SOLO, 1, 0, 1);
    struct person *player = world->people;
    assert_ok(player, "{'type':'click','x':0,'y':0}");
    assert_refused("wrong_mode", player, "{'type':'hint'}");
    assert_refused("wrong_mode", player, "{'type':'pause'}");
    assert_refused("not_host", player, "{'type':'invite'}");
    world_crash(world);
    arrive(player);
    world_wait(world, SECOND_MS);
    assert_int_equal(json_int_at(json_object_get(news(world), "progress"), "done"), 333);
    assert_ok(player, "{'type':'leave'}");
    assert_is_void(world, 1);
    world_destroy(world);

    world = seat(PINGPONG, 1, 0, 1);
    player = world->people;
    assert_refused("wrong_mode", player, "{'type':'auto_serve'}");
    assert_ok(player, "{'type':'serve'}");
    assert_ok(player, "{'type':'leave'}");
    assert_int_equal(json_int_at(result_of(world, 0), "score"), 0);
    arrive(player);
    assert_phase(player, "over");
    world_destroy(world);
}

static void the_limit_ends_a_table_and_does_not_count_downtime(void **state) {
    (void)state;
    struct world *world = seat(SOLO, 1, 0, 1);
    world_wait(world, MINUTE_MS);
    assert_ok(world->people, "{'type':'click','x':0,'y':0}");
    world_restart(world, 60 * MINUTE_MS);
    arrive(world->people);
    world_wait(world, LIMIT_S * SECOND_MS - MINUTE_MS - 1);
    assert_false(has_ended(world));
    world_wait(world, 1);
    assert_is_void(world, 1);
    world_destroy(world);

    /* Whoever has finished keeps their place. */
    world = seat(RACE, 2, 0, 2);
    world_wait(world, LIMIT_S * SECOND_MS - SECOND_MS);
    clear_strip(&world->people[1]);
    world_wait(world, SECOND_MS);
    assert_int_equal(json_int_at(result_of(world, 0), "rank"), 2);
    assert_int_equal(json_int_at(result_of(world, 1), "rank"), 1);
    world_destroy(world);
}

static void a_racer_who_finishes_and_goes_to_watch_keeps_the_win(void **state) {
    (void)state;
    struct world *world = seat(RACE, 1, 1, 1);
    world_wait(world, 3 * SECOND_MS);
    clear_strip(world->people);
    assert_ok(world->people, "{'type':'leave'}");
    assert_true(json_bool_at(result_of(world, 0), "won"));
    world_destroy(world);
}

static void assert_places(const struct world *world, const char *expected) {
    char *places = json_dumps(json_object_get(news(world), "places"), JSON_COMPACT);
    assert_string_equal(places, expected);
    free(places);
}

static void a_race_stands_by_finishers_then_cells_then_leavers(void **state) {
    (void)state;
    struct world *world = seat(RACE, 4, 0, 4);
    world_wait(world, 3 * SECOND_MS);
    assert_places(world, "[1,1,1,1]");
    assert_ok(&world->people[0], "{'type':'leave'}");
    world_wait(world, 1);
    assert_places(world, "[4,1,1,1]");
    assert_ok(&world->people[1], "{'type':'click','x':2,'y':0}");
    clear_strip(&world->people[3]);
    world_wait(world, 1);
    assert_places(world, "[4,2,3,1]");
    assert_ok(&world->people[3], "{'type':'leave'}");
    world_wait(world, SECOND_MS);
    assert_places(world, "[4,2,3,1]");
    world_destroy(world);
}

static void every_game_ends_when_all_its_people_have_gone(void **state) {
    (void)state;
    static const struct {
        const char *round;
        int count;
        bool is_void;
    } cases[] = {{SOLO, 1, true}, {PINGPONG, 1, false}, {DUEL, 2, true},
                 {RACE, 3, true}, {AUCTION, 3, true},   {SNAKE, 3, true}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        struct world *world = create_world();
        int count = cases[i / 2].count;
        world->seat_hold_s = world->room_linger_s = i % 2 ? 86400 : 0;
        world_restart(world, 0);
        describe_table(world, cases[i / 2].round, count, 0);
        for (int at = 0; at < count; at++)
            arrive(&world->people[at]);
        for (int at = 0; at < count; at++)
            person_disconnect(&world->people[at]);
        world_wait(world, 2 * SECOND_MS);
        assert_false(has_ended(world));
        world_wait(world, 28 * SECOND_MS);
        assert_true(has_ended(world));
        assert_came(world, (1U << count) - 1);
        /* Snakes crash by themselves before a long hold is over. */
        if (i % 2 == 0)
            assert_int_equal(json_bool_at(news(world), "void"), cases[i / 2].is_void);
        world_wait(world, MINUTE_MS);
        assert_is_gone(world);
        world_destroy(world);
    }
}

static void one_who_drops_is_put_out_after_a_short_hold(void **state) {
    (void)state;
    struct world *world = seat(DUEL, 2, 0, 2);
    person_disconnect(world->people);
    world_wait(world, 30 * SECOND_MS);
    assert_true(json_bool_at(result_of(world, 1), "won"));
    world_destroy(world);
}

/* Passes the turn to the other seat, and gives the seconds until it is back. */
static int64_t pass_and_wait(struct person *player) {
    struct world *world = player->world;
    int64_t seconds = 0;
    assert_ok(player, "{'type':'pass','turn':%d}", (int)json_int_at(player->state, "turn"));
    for (; json_int_at(player->state, "to_move") != player->seat; seconds++)
        world_wait(world, SECOND_MS);
    return seconds;
}

static void an_auction_hurries_one_who_has_stopped_moving(void **state) {
    (void)state;
    struct world *world = seat(AUCTION, 2, 0, 2);
    int64_t first = json_int_at(world->people->state, "to_move");
    struct person *player = &world->people[first], *idler = &world->people[1 - first];
    assert_int_equal(pass_and_wait(player), 30);
    assert_int_equal(pass_and_wait(player), 30);
    assert_int_equal(pass_and_wait(player), 6);
    assert_ok(player, "{'type':'sync'}");
    assert_int_equal(json_int_at(json_object_get(player->room, "table"), "ends_in_ms"),
                     (LIMIT_S - 66) * SECOND_MS);
    /* One move gives them their full time again. */
    assert_ok(player, "{'type':'pass','turn':6}");
    assert_ok(idler, "{'type':'pass','turn':7}");
    assert_int_equal(pass_and_wait(player), 30);
    world_destroy(world);
}

static void the_store_removes_a_player_and_ends_a_table(void **state) {
    (void)state;
    struct world *world = seat(AUCTION, 4, 0, 3);
    struct person *people = world->people;
    json_object_set_new(world->store.table_orders, "remove",
                        json_pack("[{ss ss} {ss ss}]", "room", CODE, "player", people[0].id, "room",
                                  CODE, "player", people[3].id));
    world_wait(world, SECOND_MS);
    assert_null(people[0].room);
    assert_string_equal(person_rejoin(people, CODE), "kicked");
    assert_phase(people + 1, "playing");
    assert_int_equal(people[2].seat, 2);
    json_object_set_new(world->store.table_orders, "close", json_pack("[s]", CODE));
    world_wait(world, SECOND_MS);
    assert_null(people[1].room);
    assert_is_gone(world);
    world_destroy(world);
}

static void a_deleted_player_is_still_one_who_came(void **state) {
    (void)state;
    struct world *world = seat(RACE, 3, 0, 3);
    json_object_set_new(world->deleted, world->people[2].id, json_true());
    hub_remove_player(world->hub, world->people[2].id);
    world_wait(world, 2 * SECOND_MS);
    assert_came(world, 0x7);
    world_destroy(world);
}

static void downtime_makes_nobody_absent(void **state) {
    (void)state;
    /* Asleep, gathering and in play. */
    for (int arrivals = 0; arrivals <= 2; arrivals++) {
        struct world *world = seat(DUEL, 2, 0, arrivals);
        world->seat_hold_s = world->room_linger_s = 0;
        world_restart(world, 10 * MINUTE_MS);
        hub_tend_table(world->hub, CODE);
        world_wait(world, 5 * SECOND_MS);
        arrive(world->people);
        world_wait(world, 9 * SECOND_MS);
        arrive(world->people + 1);
        world_wait(world, 10 * SECOND_MS);
        assert_phase(world->people, "playing");
        assert_came(world, 3);
        world_destroy(world);
    }
}

/* The fake store fails a table that ends twice. */
static void a_crash_at_any_commit_leaves_one_result(void **state) {
    (void)state;
    for (int commit = 1, commits = 1; commit <= commits; commit++) {
        struct world *world = seat(DEALT_RACE, 3, 0, 0);
        int before = world->commits;
        world->crash_at_commit = before + commit;
        for (int second = 0; !has_ended(world); second++) {
            assert_true(second < 60);
            for (struct person *racer = world->people; racer < world->people + 2; racer++)
                if (!racer->client || !racer->room_code[0])
                    person_rejoin(racer, CODE);
                else if (racer->state && person_entry(racer, world->people[2].id) == NULL)
                    person_say(racer, "{'type':'leave'}");
            world_wait(world, 5 * SECOND_MS);
        }
        commits = commit == 1 ? world->commits - before : commits;
        world_wait(world, 2 * MINUTE_MS);
        assert_came(world, 3);
        assert_null(json_object_get(world->store.rooms, CODE));
        world_destroy(world);
    }
}

static void no_allowance_keeps_a_player_from_their_table(void **state) {
    (void)state;
    struct world *world = create_world();
    struct person *player = world->people, *other = player + 1, *guesser = player + 2;
    world->rate_limits = true;
    world->max_rooms = 1;
    world_restart(world, 0);
    describe_table(world, SOLO, 1, 0);
    person_connect(other);
    assert_ok(other, "{'type':'create','game':'snake'}");
    for (int i = 0; i < 60; i++)
        person_rejoin(&world->people[2 + i % 4], "ZZZZ22");
    assert_string_equal(person_rejoin(guesser, "ZZZZ22"), "rate_limited");
    assert_string_equal(person_rejoin(guesser, CODE), "rate_limited");
    arrive(player);
    assert_phase(player, "playing");
    world_destroy(world);
}

static void a_round_is_competitive_and_timed(void **state) {
    (void)state;
    static const struct {
        const char *round, *refusal;
        bool solo, against_clock;
    } cases[] = {{MINES("\"mode\":\"coop\""), "not_competitive", false, false},
                 {MINES("\"daily\":true"), "not_competitive", false, false},
                 {"{\"game\":\"chess\"}", "unknown_game", false, false},
                 {SOLO, "", true, true},
                 {PINGPONG, "", true, false},
                 {SNAKE, "", false, false},
                 {AUCTION, "", false, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *raw = json_loads(cases[i].round, 0, NULL);
        struct round_choice choice;
        struct refusal why;
        assert_string_equal(round_choice_read(test_games(), raw, &choice, &why) ? "" : why.code,
                            cases[i].refusal);
        assert_int_equal(choice.solo, cases[i].solo);
        assert_int_equal(choice.against_clock, cases[i].against_clock);
        assert_null(json_object_get(choice.public_options, "layout"));
        if (strcmp(cases[i].round, AUCTION) == 0)
            assert_int_equal(json_int_at(choice.options, "turn_seconds"), 30);
        round_choice_free(&choice);
        json_decref(raw);
    }
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_seats_only_its_players_and_reports_once),
        cmocka_unit_test(a_table_starts_without_the_absent_and_puts_them_out_at_once),
        cmocka_unit_test(a_table_that_nobody_came_to_is_void_once_it_is_tended),
        cmocka_unit_test(an_odd_player_meets_a_bot),
        cmocka_unit_test(a_solo_game_is_one_attempt_with_no_aids),
        cmocka_unit_test(the_limit_ends_a_table_and_does_not_count_downtime),
        cmocka_unit_test(a_racer_who_finishes_and_goes_to_watch_keeps_the_win),
        cmocka_unit_test(a_race_stands_by_finishers_then_cells_then_leavers),
        cmocka_unit_test(every_game_ends_when_all_its_people_have_gone),
        cmocka_unit_test(one_who_drops_is_put_out_after_a_short_hold),
        cmocka_unit_test(an_auction_hurries_one_who_has_stopped_moving),
        cmocka_unit_test(the_store_removes_a_player_and_ends_a_table),
        cmocka_unit_test(a_deleted_player_is_still_one_who_came),
        cmocka_unit_test(downtime_makes_nobody_absent),
        cmocka_unit_test(a_crash_at_any_commit_leaves_one_result),
        cmocka_unit_test(no_allowance_keeps_a_player_from_their_table),
        cmocka_unit_test(a_round_is_competitive_and_timed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
