/* Void matches, and all else that a script can make a room do that no game written in C does. */
#include "base/json_read.h"
#include "match/playback.h"
#include "support/check.h"
#include "support/faulty_games.h"
#include "support/restore.h"
#include "support/test_games.h"
#include "support/world.h"

#include <sodium.h>
#include <stdlib.h>

enum { SECOND_MS = 1000, MINUTE_MS = 60000 };

#define TABLE "ZTAB22"
#define assert_ok(person, ...) assert_string_equal(person_say(person, __VA_ARGS__), "")
#define assert_refused(code, person, ...) assert_string_equal(person_say(person, __VA_ARGS__), code)
#define assert_phase(viewer, text) assert_string_equal(json_text_at((viewer)->room, "phase"), text)

/* Three people are connected, of whom the first two have accounts. */
static struct world *create_world(void) {
    struct world *world = world_create(1);
    for (int i = 0; i < 3; i++) {
        struct person *person = &world->people[i];
        person_connect(person);
        world_settle(world);
        char hash[TOKEN_HASH_SIZE];
        token_hash(person->token, hash);
        json_t *stored = json_object_get(json_object_get(world->store.tokens, hash), "player");
        json_object_set_new(stored, "guest", json_boolean(i == 2));
        person_connect(person);
    }
    world_settle(world);
    return world;
}

/* The third person watches. */
static struct world *gather(const char *flaw, int people, int bots) {
    struct world *world = create_world();
    struct person *host = &world->people[0];
    assert_ok(host, "{'type':'create','game':'brittle','options':{'flaw':'%s'}}", flaw);
    if (people > 1)
        assert_ok(&world->people[1], "{'type':'join','room':'%s'}", host->room_code);
    while (bots-- > 0)
        assert_ok(host, "{'type':'add_bot'}");
    assert_ok(&world->people[2], "{'type':'join','room':'%s','spectate':true}", host->room_code);
    return world;
}

static struct world *begin(const char *flaw, int people, int bots) {
    struct world *world = gather(flaw, people, bots);
    assert_ok(&world->people[0], "{'type':'start'}");
    return world;
}

static void assert_all_wait_after_void(const struct world *world) {
    for (int i = 0; i < WORLD_PEOPLE; i++) {
        const struct person *person = &world->people[i];
        if (!person->room)
            continue;
        assert_int_equal(person->voids, 1);
        assert_phase(person, "waiting");
        assert_true(json_bool_at(person->room, "voided"));
        assert_false(json_bool_at(person->room, "rated"));
        assert_int_equal(json_int_at(person_entry(person, person->id), "points"), 0);
    }
    assert_int_equal(json_object_size(world->store.matches), 0);
}

/* Also after a crash. Destroys the world. */
static void assert_void(struct world *world) {
    assert_non_null(world->people[0].room);
    assert_all_wait_after_void(world);
    assert_int_equal(json_object_size(hub_stats(world->hub).void_matches), 1);
    world_crash(world);
    world_wait(world, 10 * SECOND_MS);
    assert_all_wait_after_void(world);
    world_destroy(world);
}

static void a_move_that_fails_voids_a_rated_match(void **state) {
    (void)state;
    struct world *world = begin("none", 2, 0);
    assert_true(json_bool_at(world->people[0].room, "rated"));
    assert_ok(&world->people[0], "{'type':'step'}");
    assert_refused("game_failed", &world->people[1], "{'type':'crash'}");
    assert_refused("not_playing", &world->people[1], "{'type':'step'}");
    assert_void(world);
}

static void a_kept_room_plays_on_after_a_void_match(void **state) {
    (void)state;
    struct world *world = begin("none", 1, 0);
    struct person *host = &world->people[0];
    assert_ok(host, "{'type':'edit_room','keep':true}");
    assert_refused("game_failed", host, "{'type':'crash'}");
    assert_true(json_bool_at(host->room, "keep"));
    assert_ok(host, "{'type':'start'}");
    assert_null(json_object_get(host->room, "voided"));
    for (int i = 0; i < 6; i++)
        assert_ok(host, "{'type':'step'}");
    assert_phase(host, "over");
    assert_int_equal(json_object_size(world->store.matches), 1);
    world_destroy(world);
}

static void a_void_match_costs_nobody_their_place_in_line(void **state) {
    (void)state;
    struct world *world = create_world();
    struct person *host = &world->people[0];
    assert_ok(host, "{'type':'create','game':'brittle'}");
    for (int i = 1; i < 5; i++)
        assert_string_equal(person_rejoin(&world->people[i], host->room_code), "");
    assert_ok(host, "{'type':'start'}");
    assert_refused("game_failed", host, "{'type':'crash'}");
    for (int i = 0; i < 5; i++)
        assert_int_equal(world->people[i].seat, i < 4 ? i : VIEWER_SPECTATOR);
    assert_void(world);
}

static void a_setup_that_fails_refuses_the_start(void **state) {
    (void)state;
    struct world *world = gather("setup", 2, 0);
    assert_refused("game_failed", &world->people[0], "{'type':'start'}");
    assert_void(world);
}

static void a_start_by_vote_or_quick_play_is_tried_once(void **state) {
    (void)state;
    struct world *world = gather("setup", 2, 0);
    for (int i = 0; i < 2; i++)
        assert_ok(&world->people[i], "{'type':'ready'}");
    world_wait(world, MINUTE_MS);
    assert_void(world);

    world = create_world();
    for (int i = 0; i < 2; i++)
        assert_ok(&world->people[i],
                  "{'type':'quick_play','game':'brittle','options':{'flaw':'setup'}}");
    world_wait(world, MINUTE_MS);
    assert_void(world);
}

static void a_timer_that_fails_voids_the_match(void **state) {
    (void)state;
    struct world *world = begin("timer", 2, 0);
    world_wait(world, 3 * SECOND_MS);
    assert_void(world);
}

static void a_leave_that_fails_voids_the_match(void **state) {
    (void)state;
    struct world *world = create_world();
    struct person *host = &world->people[0], *friend = &world->people[1];
    assert_ok(host, "{'type':'create','game':'botless'}");
    assert_ok(friend, "{'type':'join','room':'%s'}", host->room_code);
    assert_ok(host, "{'type':'start'}");
    assert_ok(friend, "{'type':'leave'}");
    assert_void(world);
}

static void a_bot_that_fails_or_holds_the_match_up_voids_it(void **state) {
    (void)state;
    static const char *const flaws[] = {"bot", "refused_bot", "silent_bot"};
    for (size_t i = 0; i < sizeof flaws / sizeof *flaws; i++) {
        struct world *world = begin(flaws[i], 1, 1);
        assert_ok(&world->people[0], "{'type':'step'}");
        world_wait(world, 10 * SECOND_MS);
        assert_int_equal(json_array_size(json_object_get(world->people[0].room, "players")), 3);
        assert_void(world);
    }
}

static void a_bot_that_covers_for_a_leaver_can_void_it_too(void **state) {
    (void)state;
    struct world *world = begin("silent_bot", 2, 1);
    struct person *host = &world->people[0];
    assert_ok(host, "{'type':'step'}");
    assert_ok(&world->people[1], "{'type':'leave'}");
    world_wait(world, 10 * SECOND_MS);
    assert_null(person_entry(host, world->people[1].id));
    assert_void(world);
}

static void a_bot_goes_on_after_a_move_that_nobody_saw(void **state) {
    (void)state;
    struct world *world = begin("secretive_bot", 1, 1);
    assert_ok(&world->people[0], "{'type':'step'}");
    world_wait(world, 20 * SECOND_MS);
    assert_int_equal(json_int_at(world->people[0].state, "steps"), 2);
    world_destroy(world);
}

static void a_crash_before_the_commit_leaves_the_match_as_it_was(void **state) {
    (void)state;
    struct world *world = begin("none", 2, 0);
    struct person *host = &world->people[0];
    assert_ok(host, "{'type':'step'}");
    person_send(host, json_pack("{ss}", "type", "crash"));
    world_turn(world);
    world_crash(world);
    assert_int_equal(host->voids, 0);
    assert_phase(host, "playing");
    assert_int_equal(json_int_at(host->state, "steps"), 1);
    world_destroy(world);
}

static void a_journal_that_fails_when_replayed_leaves_its_room_whole(void **state) {
    (void)state;
    static const char *const rows[] = {"[10,0,\"crash\"]\n", "[5000,-1,\"@time\"]\n"};
    for (size_t i = 0; i < 2; i++) {
        struct world *world = begin("timer", 2, 0);
        struct person *host = &world->people[0];
        struct buffer *journal =
            map_get_text(&world->store.journals, json_text_at(host->room, "match"));
        buffer_append_text(journal, rows[i]);
        assert_null(playback_restore(test_games(), journal->data, journal->length, NULL));
        world_restart(world, SECOND_MS);
        assert_string_equal(person_rejoin(host, host->room_code), "");
        assert_phase(host, "waiting");
        assert_true(json_bool_at(host->room, "voided"));
        assert_ok(host, "{'type':'start'}");
        world_destroy(world);
    }
}

static void a_match_may_be_over_at_its_setup(void **state) {
    (void)state;
    struct world *world = begin("over_at_once", 2, 0);
    struct person *host = &world->people[0];
    world_wait(world, MINUTE_MS);
    world_crash(world);
    assert_phase(host, "over");
    assert_ok(host, "{'type':'start'}");
    assert_int_equal(json_object_size(world->store.matches), 2);
    world_destroy(world);
}

static void a_late_loop_does_not_catch_up_on_every_timer(void **state) {
    (void)state;
    struct world *world = begin("ticks", 2, 0);
    const struct person *host = &world->people[0];
    world_wait(world, SECOND_MS);
    assert_int_equal(json_int_at(host->state, "ticks"), 20);
    world->now_ms += MINUTE_MS;
    world_wait(world, SECOND_MS);
    assert_int_equal(json_int_at(host->state, "ticks"), 41);
    world_crash(world);
    assert_int_equal(json_int_at(host->state, "ticks"), 41);
    world_destroy(world);
}

static void timers_without_end_stop_at_a_full_journal(void **state) {
    (void)state;
    json_t *options = json_pack("{ss}", "flaw", "ticks");
    const struct game *game = registry_find_game(test_games(), "brittle");
    struct match_step step = {0};
    struct match *match = match_create(
        &(struct match_setup){.game = game, .rules = game->rules, .seats = 1, .options = options},
        &step);
    match->journal_bytes = MATCH_MAX_JOURNAL_BYTES - 100;
    for (int wakes = 0; wakes < 10 && !match->wait.over; wakes++)
        match_wake(match, &step);
    assert_non_null(match->fault);
    assert_int_equal(step.rows.length + (size_t)step.events.count, 0);
    match_destroy(match);
    match_step_free(&step);
    json_decref(options);
}

static void text_in_a_move_is_cleaned_bounded_and_stored(void **state) {
    (void)state;
    struct world *world = begin("none", 1, 0);
    struct person *host = &world->people[0];
    assert_refused("missing_field", host, "{'type':'say'}");
    assert_refused("bad_field", host, "{'type':'say','words':0}");
    assert_refused("empty_field", host, "{'type':'say','words':' \\u200b '}");
    assert_refused("too_long", host, "{'type':'say','words':'thirteen long'}");
    assert_ok(host, "{'type':'say','words':'twelve, long','aside':' '}");
    assert_string_equal(json_text_at(host->state, "said"), "twelve, long");
    assert_ok(host,
              "{'type':'say','words':' \\u1112\\u1161\\u11ab\\r\\n\\u202e\\u0022@','aside':'😀😀😀'}");
    world_crash(world);
    assert_string_equal(json_text_at(host->state, "said"), "한 \"@😀😀😀");
    world_destroy(world);
}

static void a_mute_covers_text_but_decides_no_rated_match(void **state) {
    (void)state;
    for (int bots = 0; bots <= 1; bots++) {
        struct world *world = begin("none", 2, bots);
        struct person *host = &world->people[0], *rival = &world->people[1];
        assert_ok(host, "{'type':'mute','player':'%s'}", rival->id);
        assert_refused(json_bool_at(host->room, "rated") ? "" : "muted", rival,
                       "{'type':'say','words':'a'}");
        assert_int_equal(json_bool_at(host->room, "rated"), !bots);
        assert_refused("muted", rival, "{'type':'say','words':'a','aside':'b'}");
        assert_ok(host, "{'type':'step'}");
        assert_ok(rival, "{'type':'step'}");
        world_destroy(world);
    }
}

static void a_move_named_like_another_games_is_its_own_games(void **state) {
    (void)state;
    struct world *world = create_world();
    struct person *host = &world->people[0];
    assert_ok(host, "{'type':'create','game':'botless'}");
    assert_ok(&world->people[1], "{'type':'join','room':'%s'}", host->room_code);
    assert_refused("not_playing", host, "{'type':'take'}");
    assert_ok(host, "{'type':'start'}");
    assert_refused("not_playing", host, "{'type':'pass'}");
    assert_ok(host, "{'type':'take'}");
    assert_phase(host, "over");
    world_destroy(world);
}

/* An event's table, to which all its people come. `flaw` is NULL for a game that takes none. */
static struct world *lay_table(const char *game, const char *flaw, int people, int bots) {
    struct world *world = create_world();
    json_t *players = json_array();
    for (int i = 0; i < people; i++)
        json_array_append_new(players,
                              json_pack("{ss ss}", "id", world->people[i].id, "name", "하늘"));
    json_int_t now = world_unix_ms(world);
    json_t *table =
        json_pack("{s{ss si si ss s{ss*} so si sI sI si}}", "new_table", "event", "EVENT2", "round",
                  1, "number", 1, "game", game, "options", "flaw", flaw, "players", players, "bots",
                  bots, "began_at", now, "starts_at", now + MINUTE_MS, "limit_s", 600);
    char *text = json_dumps(table, 0);
    json_object_set_new(world->store.rooms, TABLE,
                        json_pack("{ss sb}", "state", text, "resting", true));
    free(text);
    json_decref(table);
    for (int i = 0; i < people; i++)
        assert_ok(&world->people[i], "{'type':'join','room':'" TABLE "'}");
    return world;
}

/* Destroys the world. */
static void assert_table_is_drawn(struct world *world, const char *places, int voids) {
    const json_t *report = json_object_get(world->store.tables, TABLE);
    assert_string_equal(json_text_at(report, "state"), "over");
    char *text = json_dumps(json_object_get(report, "places"), JSON_COMPACT);
    assert_string_equal(text, places);
    free(text);
    assert_int_equal(world->people[0].voids, voids);
    assert_null(world->people[0].room);
    assert_null(json_object_get(world->store.rooms, TABLE));
    world_destroy(world);
}

static void a_void_table_ends_at_once_as_a_draw(void **state) {
    (void)state;
    assert_table_is_drawn(lay_table("brittle", "setup", 2, 0), "[1,1]", 1);
    struct world *world = lay_table("brittle", "none", 2, 0);
    assert_ok(&world->people[0], "{'type':'step'}");
    assert_refused("game_failed", &world->people[1], "{'type':'crash'}");
    assert_table_is_drawn(world, "[1,1]", 1);
}

static void a_table_that_no_bot_can_fill_is_a_bye(void **state) {
    (void)state;
    assert_table_is_drawn(lay_table("botless", NULL, 1, 1), "[1]", 0);
}

static void a_table_hurries_only_a_timer_that_all_let_run_out(void **state) {
    (void)state;
    struct world *world = lay_table("brittle", "one_timer", 2, 0);
    struct person *first = &world->people[0];
    world_wait(world, MINUTE_MS);
    assert_phase(first, "playing");
    assert_int_equal(json_int_at(first->state, "ticks"), 2);
    world_destroy(world);

    world = lay_table("brittle", "all_at_once", 2, 0);
    first = &world->people[0];
    for (int turn = 0; turn < 4; turn++) {
        assert_ok(first, "{'type':'say','words':'here'}");
        world_wait(world, 20 * SECOND_MS);
    }
    assert_int_equal(json_int_at(first->state, "ticks"), 4);
    world_destroy(world);
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    faulty_games_offer();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_that_fails_voids_a_rated_match),
        cmocka_unit_test(a_kept_room_plays_on_after_a_void_match),
        cmocka_unit_test(a_void_match_costs_nobody_their_place_in_line),
        cmocka_unit_test(a_setup_that_fails_refuses_the_start),
        cmocka_unit_test(a_start_by_vote_or_quick_play_is_tried_once),
        cmocka_unit_test(a_timer_that_fails_voids_the_match),
        cmocka_unit_test(a_leave_that_fails_voids_the_match),
        cmocka_unit_test(a_bot_that_fails_or_holds_the_match_up_voids_it),
        cmocka_unit_test(a_bot_that_covers_for_a_leaver_can_void_it_too),
        cmocka_unit_test(a_bot_goes_on_after_a_move_that_nobody_saw),
        cmocka_unit_test(a_crash_before_the_commit_leaves_the_match_as_it_was),
        cmocka_unit_test(a_journal_that_fails_when_replayed_leaves_its_room_whole),
        cmocka_unit_test(a_match_may_be_over_at_its_setup),
        cmocka_unit_test(a_late_loop_does_not_catch_up_on_every_timer),
        cmocka_unit_test(timers_without_end_stop_at_a_full_journal),
        cmocka_unit_test(text_in_a_move_is_cleaned_bounded_and_stored),
        cmocka_unit_test(a_mute_covers_text_but_decides_no_rated_match),
        cmocka_unit_test(a_move_named_like_another_games_is_its_own_games),
        cmocka_unit_test(a_void_table_ends_at_once_as_a_draw),
        cmocka_unit_test(a_table_that_no_bot_can_fill_is_a_bye),
        cmocka_unit_test(a_table_hurries_only_a_timer_that_all_let_run_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
