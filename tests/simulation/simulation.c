/* Rooms with no I/O: seeded crowds that crash at every commit, and the cases that need a clock. */
#include "base/json_read.h"
#include "simulation/random_play.h"
#include "support/check.h"
#include "support/faulty_games.h"
#include "support/test_games.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 400, CRASH_SWEEP_STEPS = 220, MINUTE_MS = 60000 };

static void assert_all_is_answered(struct world *world) {
    world->store.failing = false;
    world_settle(world);
    for (int i = 0; i < WORLD_PEOPLE; i++)
        assert_int_equal(world->people[i].answered, world->people[i].sent);
}

/* A room that rests when its owner is deleted waits out its week. */
static bool is_or_was_kept(const struct world *world, const char *code) {
    json_t *room =
        json_loads(json_text_at(json_object_get(world->store.rooms, code), "state"), 0, NULL);
    bool orphaned =
        json_bool_at(room, "kept") && json_object_get(world->deleted, json_text_at(room, "owner"));
    json_decref(room);
    return orphaned || json_is_object(json_object_get(world->store.keepers, code));
}

static void assert_journal_is_accounted_for(const struct world *world, size_t *kept) {
    const char *code;
    json_t *room;
    json_object_foreach(world->store.rooms, code, room) {
        assert_true(json_bool_at(room, "resting"));
        if (!*json_text_at(room, "match")) {
            assert_true(is_or_was_kept(world, code));
            continue;
        }
        assert_non_null(map_get_text(&world->store.journals, json_text_at(room, "match")));
        ++*kept;
    }
}

/* Returns how many there are. */
static int assert_kept_rooms_rest_with_their_owners(const struct world *world) {
    int count = 0;
    const char *code;
    json_t *keeper;
    json_object_foreach(world->store.keepers, code, keeper) {
        const json_t *stored = json_object_get(world->store.rooms, code);
        assert_int_equal(stored != NULL, json_is_object(keeper));
        if (!stored)
            continue;
        json_t *room = json_loads(json_text_at(stored, "state"), 0, NULL);
        assert_true(json_bool_at(room, "kept"));
        assert_string_equal(json_text_at(room, "owner"), json_text_at(keeper, "id"));
        json_decref(room);
        count++;
    }
    return count;
}

static void assert_nothing_is_left_behind(struct world *world) {
    for (int i = 0; i < WORLD_PEOPLE; i++)
        person_disconnect(&world->people[i]);
    world_wait(world, INT64_C(1000) * (ROOM_LINGER_S + 1));
    assert_int_equal(hub_stats(world->hub).rooms, 0);
    size_t kept = 0;
    assert_journal_is_accounted_for(world, &kept);
    /* A match whose setup failed never had one. */
    size_t dropped = 0;
    const char *match;
    json_t *mark;
    json_object_foreach(world->store.dropped_journals, match, mark)
        dropped += map_get_text(&world->store.journals, match) != NULL;
    assert_int_equal(kept + dropped, world->store.journals.count);
}

struct tally {
    size_t matches, finished;
    int commits, people_audited, kept_rooms, voids;
};

/* Counts, under "GAME MOVE", the stored journals that have such a move. */
static void note_play(void *journal, void *played) {
    const char *text = buffer_text(journal);
    json_t *setup = json_loads(text, JSON_DISABLE_EOF_CHECK, NULL);
    const struct game *game = registry_find_game(test_games(), json_text_at(setup, "game"));
    char name[100];
    for (const struct move_type *move = game->moves; move->name; move++) {
        snprintf(name, sizeof name, ",\"%s\"", move->name);
        if (!strstr(strchr(text, '\n'), name))
            continue;
        snprintf(name, sizeof name, "%s %s", game->id, move->name);
        json_object_set_new(played, name, json_integer(json_int_at(played, name) + 1));
    }
    json_decref(setup);
}

/* `played` may be NULL. */
static struct tally play_world(uint64_t seed, int steps, int crash_at_commit, json_t *played) {
    struct world *world = world_create(seed);
    world->crash_at_commit = crash_at_commit;
    for (int step = 0; step < steps; step++)
        random_play_step(world);
    world->crash_at_commit = 0;
    struct tally tally = {.commits = world->commits};
    assert_all_is_answered(world);
    assert_nothing_is_left_behind(world);
    tally.kept_rooms = assert_kept_rooms_rest_with_their_owners(world);
    tally.matches = world->store.journals.count;
    tally.people_audited = world->people_audited;
    tally.finished = json_object_size(world->store.matches);
    for (int i = 0; i < WORLD_PEOPLE; i++)
        tally.voids += world->people[i].voids;
    if (played)
        map_each(&world->store.journals, note_play, played);
    world_destroy(world);
    return tally;
}

static void seeded_crowds_keep_every_promise(void **state) {
    (void)state;
    const char *asked = getenv("SIMULATION_SEEDS");
    uint64_t seeds = asked ? strtoull(asked, NULL, 10) : 150;
    struct tally total = {0};
    json_t *played = json_object();
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        struct tally tally = play_world(seed, STEPS, 0, played);
        total.voids += tally.voids;
        total.matches += tally.matches;
        total.finished += tally.finished;
        total.people_audited += tally.people_audited;
        total.kept_rooms += tally.kept_rooms;
    }
    print_message("%zu matches, %zu of them finished; %d returns after a crash; %d kept rooms\n",
                  total.matches, total.finished, total.people_audited, total.kept_rooms);
    assert_true((uint64_t)total.kept_rooms > seeds / 5);
    assert_true((uint64_t)total.people_audited > seeds);
    assert_true(total.finished > seeds / 2);
    assert_true((uint64_t)total.voids > seeds / 5);
    static const char *const moves[] = {"omok place", "dice bid", "dice challenge", "dice roll",
                                        "brittle say"};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        print_message("%s in %d matches\n", moves[i], (int)json_int_at(played, moves[i]));
        assert_true((uint64_t)json_int_at(played, moves[i]) >= seeds / 50);
    }
    json_decref(played);
}

static void a_crash_at_any_commit_loses_nothing_seen(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        int commits = play_world(seed, CRASH_SWEEP_STEPS, 0, NULL).commits;
        assert_true(commits > 10);
        for (int commit = 1; commit <= commits; commit++)
            play_world(seed, CRASH_SWEEP_STEPS, commit, NULL);
    }
}

/* Two people on one board, with its middle cell open. */
static struct world *begin_coop(void) {
    struct world *world = world_create(1);
    struct person *host = &world->people[0];
    person_connect(host);
    assert_string_equal(
        person_say(host, "{\"type\":\"create\",\"game\":\"minesweeper\",\"options\":{\"mode\":"
                         "\"coop\",\"width\":3,\"height\":3,\"layout\":[[0,0]]}}"),
        "");
    assert_string_equal(person_rejoin(&world->people[1], host->room_code), "");
    assert_string_equal(person_say(host, "{\"type\":\"start\"}"), "");
    assert_string_equal(person_say(host, "{\"type\":\"click\",\"x\":1,\"y\":1}"), "");
    return world;
}

static void an_unfinished_board_waits_in_the_store(void **state) {
    (void)state;
    struct world *world = begin_coop();
    struct person *friend = &world->people[1];
    json_t *seen = json_incref(friend->state);
    person_disconnect(&world->people[0]);
    person_disconnect(friend);
    world_wait(world, INT64_C(6) * 24 * 60 * MINUTE_MS);
    assert_int_equal(hub_stats(world->hub).rooms, 0);
    world_crash(world);
    assert_int_equal(hub_stats(world->hub).rooms, 0);

    assert_string_equal(person_rejoin(friend, friend->room_code), "");
    assert_int_equal(friend->seat, 1);
    assert_true(
        json_equal(json_object_get(friend->state, "board"), json_object_get(seen, "board")));
    assert_int_equal(json_int_at(friend->state, "elapsed_ms"), 1000 * ROOM_LINGER_S);
    assert_false(json_bool_at(json_object_get(world->store.rooms, friend->room_code), "resting"));
    json_decref(seen);
    world_destroy(world);
}

static void an_untouched_board_is_not_kept(void **state) {
    (void)state;
    struct world *world = world_create(1);
    struct person *host = &world->people[0];
    person_connect(host);
    person_say(host, "{\"type\":\"create\",\"game\":\"minesweeper\"}");
    assert_string_equal(person_say(host, "{\"type\":\"start\"}"), "");
    person_disconnect(host);
    world_wait(world, 3 * MINUTE_MS);
    assert_string_equal(person_rejoin(host, host->room_code), "no_such_room");
    world_destroy(world);
}

static void a_reload_keeps_the_host_and_an_absence_does_not(void **state) {
    (void)state;
    struct world *world = begin_coop();
    struct person *host = &world->people[0], *friend = &world->people[1];
    person_disconnect(host);
    world_wait(world, 2000);
    person_rejoin(host, host->room_code);
    world_wait(world, MINUTE_MS);
    assert_string_equal(json_text_at(friend->room, "host"), host->id);

    person_disconnect(host);
    world_wait(world, 4000);
    assert_string_equal(json_text_at(friend->room, "host"), friend->id);
    assert_int_equal(json_array_size(json_object_get(friend->room, "players")), 2);
    world_wait(world, INT64_C(1000) * SEAT_HOLD_S);
    assert_int_equal(json_array_size(json_object_get(friend->room, "players")), 1);
    world_destroy(world);
}

static void a_daily_attempt_cannot_be_handed_to_another(void **state) {
    (void)state;
    struct world *world = world_create(1);
    struct person *host = &world->people[0], *second_tab = &world->people[1];
    struct person *heir = &world->people[2];
    person_connect(host);
    person_connect(heir);
    person_say(host, "{\"type\":\"create\",\"game\":\"minesweeper\",\"options\":{\"daily\":true}}");
    memcpy(second_tab->token, host->token, sizeof host->token);
    person_connect(second_tab);
    world_settle(world);

    person_send(host, json_pack("{ss}", "type", "start"));
    world_finish_job(world, 0);
    person_send(second_tab, json_pack("{ss ss}", "type", "join", "room", host->room_code));
    person_send(second_tab, json_pack("{ss}", "type", "leave"));
    person_send(heir, json_pack("{ss ss}", "type", "join", "room", host->room_code));
    world_settle(world);
    assert_string_equal(json_text_at(heir->room, "phase"), "waiting");
    world_destroy(world);
}

static void an_invite_on_arrival_seats_a_friend_who_is_there(void **state) {
    (void)state;
    struct world *world = world_create(1);
    struct person *host = &world->people[0], *friend = &world->people[1];
    person_connect(host);
    person_say(host, "{'type':'create','game':'minesweeper'}");
    person_rejoin(friend, host->room_code);
    assert_string_equal(person_say(host, "{'type':'invite','on_arrival':true}"), "");
    assert_int_equal(friend->seat, 1);
    world_destroy(world);
}

static void a_socket_that_never_greets_is_closed(void **state) {
    (void)state;
    struct world *world = world_create(1);
    struct person *person = &world->people[0];
    person->socket = ++world->last_socket;
    person->client = hub_connect(world->hub, person->socket, "127.0.0.1", NULL);
    world_wait(world, 29000);
    assert_non_null(person->client);
    world_wait(world, 2000);
    assert_null(person->client);
    world_destroy(world);
}

static void a_failing_disk_confirms_nothing_and_stops_the_clock(void **state) {
    (void)state;
    struct world *world = begin_coop();
    struct person *host = &world->people[0];
    int64_t answered = host->answered;
    person_send(host, json_pack("{ss si si}", "type", "flag", "x", 0, "y", 0));
    world->store.failing = true;
    world_wait(world, MINUTE_MS);
    assert_int_equal(host->answered, answered);
    assert_string_equal(person_say(host, "{\"type\":\"flag\",\"x\":2,\"y\":2}"), "storage_failing");

    world->store.failing = false;
    world_settle(world);
    assert_string_equal(person_say(host, "{\"type\":\"sync\"}"), "");
    json_t *expected = json_pack("[sss]", "F..", ".1.", "...");
    assert_true(json_equal(json_object_get(host->state, "board"), expected));
    assert_int_equal(json_int_at(host->state, "elapsed_ms"), 0);
    json_decref(expected);
    world_destroy(world);
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    faulty_games_offer();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unfinished_board_waits_in_the_store),
        cmocka_unit_test(an_untouched_board_is_not_kept),
        cmocka_unit_test(a_reload_keeps_the_host_and_an_absence_does_not),
        cmocka_unit_test(a_daily_attempt_cannot_be_handed_to_another),
        cmocka_unit_test(an_invite_on_arrival_seats_a_friend_who_is_there),
        cmocka_unit_test(a_socket_that_never_greets_is_closed),
        cmocka_unit_test(a_failing_disk_confirms_nothing_and_stops_the_clock),
        cmocka_unit_test(seeded_crowds_keep_every_promise),
        cmocka_unit_test(a_crash_at_any_commit_loses_nothing_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
