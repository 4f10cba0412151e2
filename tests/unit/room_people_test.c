/* What a room remembers of its people, in the cases that need a clock or a crash. */
#include "base/json_read.h"
#include "support/check.h"
#include "support/world.h"

#include <sodium.h>
#include <stdlib.h>

enum { MINUTE_MS = 60000, ROOM_MAX_PEOPLE = 3072 };

#define COOP "'game':'minesweeper','options':{'mode':'coop','width':3,'height':3,'layout':[[0,0]]}"
#define SOLO "'game':'minesweeper','options':{'level':'expert'}"
#define assert_ok(person, ...) assert_string_equal(person_say(person, __VA_ARGS__), "")
#define assert_refused(code, person, ...) assert_string_equal(person_say(person, __VA_ARGS__), code)
#define assert_shows(viewer, field, text)                                                          \
    assert_string_equal(json_text_at((viewer)->room, field), text)
#define ABOUT(type) "{'type':'" type "','player':'%s'}"

static struct world *gather(int count, const char *game) {
    struct world *world = world_create(1);
    struct person *host = world->people;
    person_connect(host);
    assert_ok(host, "{'type':'create',%s}", game);
    for (int i = 1; i < count; i++)
        assert_string_equal(person_rejoin(&world->people[i], host->room_code), "");
    return world;
}

static void come_back(struct person *person) {
    assert_string_equal(person_rejoin(person, person->room_code), "");
}

static void points_admission_and_a_mute_outlast_leaving_and_a_restart(void **state) {
    (void)state;
    struct world *world = gather(3, COOP);
    struct person *host = world->people, *away = host + 1, *gone = host + 2, *late = host + 3;
    assert_ok(host, "{'type':'start'}");
    assert_ok(host, "{'type':'click','x':2,'y':2}");
    assert_ok(host, "{'type':'configure','game':'auction'}");
    assert_ok(host, "{'type':'edit_room','password':'open'}");
    assert_ok(host, "{'type':'lock'}");
    assert_ok(gone, "{'type':'leave'}");
    assert_ok(host, ABOUT("mute"), gone->id);
    person_disconnect(away);
    world_wait(world, 2 * MINUTE_MS);
    assert_int_equal(json_array_size(json_object_get(host->room, "players")), 1);
    world_crash(world);

    come_back(away);
    come_back(gone);
    assert_int_equal(json_int_at(person_entry(host, away->id), "points"), 1);
    assert_int_equal(json_int_at(person_entry(host, gone->id), "points"), 1);
    assert_refused("muted", gone, "{'type':'chat','text':'hi'}");
    assert_string_equal(person_rejoin(late, host->room_code), "room_locked");
    world_destroy(world);
}

static void an_absence_only_lends_the_role(void **state) {
    (void)state;
    struct world *world = gather(3, COOP);
    struct person *owner = world->people, *pest = owner + 1, *friend = owner + 2;
    assert_ok(owner, "{'type':'lock'}");
    assert_ok(owner, ABOUT("mute"), pest->id);
    person_disconnect(owner);
    for (int wait_ms = 4000; wait_ms < 10 * MINUTE_MS; wait_ms *= 30) {
        world_wait(world, wait_ms);
        assert_shows(friend, "host", pest->id);
        assert_refused("muted", pest, "{'type':'chat','text':'hi'}");
        assert_refused("muted", pest, "{'type':'edit_room','title':'rude'}");
        assert_refused("not_owner", pest, ABOUT("kick"), owner->id);
        assert_refused("not_owner", pest, ABOUT("mute"), owner->id);
        assert_refused("no_such_player", pest, "{'type':'mute','player':'%s','muted':false}",
                       pest->id);
    }
    assert_ok(pest, ABOUT("make_host"), friend->id);
    assert_shows(pest, "host", friend->id);
    world_crash(world);
    come_back(owner);
    assert_shows(pest, "host", owner->id);

    assert_ok(owner, ABOUT("make_host"), friend->id);
    come_back(owner);
    assert_shows(owner, "host", friend->id);
    assert_ok(friend, "{'type':'leave'}");
    come_back(friend);
    assert_shows(friend, "owner", json_text_at(friend->room, "host"));
    assert_string_not_equal(json_text_at(friend->room, "owner"), friend->id);
    world_destroy(world);
}

static void an_idle_host_lends_the_role_once_the_others_are_ready(void **state) {
    (void)state;
    struct world *world = gather(3, "'game':'auction'");
    struct person *owner = world->people, *first = owner + 1, *second = owner + 2;
    assert_ok(second, "{'type':'ready'}");
    world_wait(world, 5 * MINUTE_MS);
    assert_ok(first, "{'type':'ready'}");
    world_wait(world, MINUTE_MS - 1000);
    assert_ok(owner, "{'type':'chat','text':'one more is coming'}");
    world_wait(world, MINUTE_MS - 1000);
    assert_ok(owner, "{'type':'sync'}");
    assert_shows(first, "host", owner->id);
    world_wait(world, 2000);
    assert_shows(first, "host", first->id);

    assert_ok(first, "{'type':'start'}");
    assert_int_equal(owner->seat, VIEWER_SPECTATOR);
    assert_ok(owner, "{'type':'start'}");
    assert_shows(first, "host", owner->id);
    assert_int_equal(owner->seat, 2);
    world_destroy(world);
}

static void a_waiting_room_starts_when_the_host_is_ready_too(void **state) {
    (void)state;
    struct world *world = gather(2, COOP);
    struct person *host = world->people, *friend = host + 1;
    assert_ok(friend, "{'type':'ready'}");
    assert_ok(friend, "{'type':'ready','ready':false}");
    assert_ok(host, "{'type':'ready'}");
    assert_shows(host, "phase", "waiting");
    assert_ok(friend, "{'type':'ready'}");
    assert_shows(host, "phase", "playing");
    assert_refused("match_in_play", friend, "{'type':'ready'}");
    world_destroy(world);
}

static void a_place_in_line_outlasts_an_absence_and_a_restart_but_not_leaving(void **state) {
    (void)state;
    struct world *world = gather(4, "'game':'pingpong'");
    struct person *host = world->people, *leaver = host + 1, *sleeper = host + 2, *last = host + 3;
    assert_ok(host, "{'type':'start'}");
    assert_true(json_bool_at(person_entry(host, leaver->id), "next"));
    assert_ok(leaver, "{'type':'leave'}");
    person_disconnect(sleeper);
    world_wait(world, 2 * MINUTE_MS);
    come_back(leaver);
    world_crash(world);
    come_back(sleeper);
    struct person *const order[] = {sleeper, last, leaver, host, sleeper};
    for (size_t i = 0; i < 5; i++) {
        assert_ok(host, "{'type':'start'}");
        assert_int_equal(order[i]->seat, 0);
    }
    world_destroy(world);
}

static void whoever_just_played_goes_to_the_back_even_if_their_seat_was_freed(void **state) {
    (void)state;
    for (int crashes = 0; crashes < 2; crashes++) {
        struct world *world = gather(4, "'game':'minesweeper','options':{'mode':'duel'}");
        struct person *host = world->people, *sleeper = host + 1;
        assert_ok(host, "{'type':'start'}");
        person_disconnect(sleeper);
        world_wait(world, 2 * MINUTE_MS);
        assert_shows(host, "phase", "over");
        if (crashes)
            world_crash(world);
        come_back(sleeper);
        assert_ok(host, "{'type':'start'}");
        assert_int_equal(json_int_at(person_entry(host, sleeper->id), "place"), 2);
        assert_int_equal(host[2].seat + host[3].seat, 1);
        world_destroy(world);
    }
}

static void a_watcher_resumes_watching_after_a_long_absence(void **state) {
    (void)state;
    struct world *world = gather(2, COOP);
    struct person *host = world->people;
    assert_ok(host, "{'type':'stand'}");
    person_disconnect(host);
    world_wait(world, 2 * MINUTE_MS);
    world_crash(world);
    person_connect(host);
    assert_ok(host, "{'type':'join','room':'%s','resume':true}", host->room_code);
    assert_true(json_bool_at(person_entry(host, host->id), "watching"));
    assert_shows(host, "host", host->id);
    world_destroy(world);
}

static void a_host_who_holds_up_an_untimed_auction_lends_the_role(void **state) {
    (void)state;
    struct world *world = gather(3, "'game':'auction'");
    struct person *owner = world->people, *friend = owner + 1;
    assert_ok(owner, "{'type':'start'}");
    for (int64_t seat; (seat = json_int_at(owner->state, "to_move")) != owner->seat;) {
        world_wait(world, 2 * MINUTE_MS);
        assert_shows(friend, "host", owner->id);
        assert_ok(&world->people[seat], "{'type':'pass','turn':%d}",
                  (int)json_int_at(owner->state, "turn"));
    }
    world_wait(world, MINUTE_MS - 1000);
    assert_shows(friend, "host", owner->id);
    world_wait(world, 2000);
    assert_ok(friend, "{'type':'start'}");
    assert_int_equal(owner->seat, VIEWER_SPECTATOR);
    world_destroy(world);
}

static void a_stand_in_leaves_the_owners_board_alone_once_it_has_begun(void **state) {
    (void)state;
    struct world *world = gather(2, SOLO);
    struct person *owner = world->people, *watcher = owner + 1;
    assert_ok(owner, "{'type':'start'}");
    person_disconnect(owner);
    world_wait(world, 2 * MINUTE_MS);
    assert_ok(watcher, "{'type':'start'}");
    come_back(owner);
    assert_ok(owner, "{'type':'start'}");
    assert_ok(owner, "{'type':'click','x':5,'y':5}");
    person_disconnect(owner);
    world_wait(world, 10 * MINUTE_MS);
    assert_refused("not_owner", watcher, "{'type':'invite'}");
    assert_refused("not_owner", watcher, "{'type':'start'}");
    assert_refused("not_owner", watcher, "{'type':'configure','now':true}");
    world_destroy(world);
}

static void a_stranger_who_reloads_keeps_their_vote(void **state) {
    (void)state;
    struct world *world = world_create(1);
    struct person *host = world->people, *stranger = host + 1;
    for (struct person *person = host; person <= stranger; person++) {
        person_connect(person);
        assert_ok(person, "{'type':'quick_play',%s}", COOP);
    }
    world_wait(world, 2000);
    assert_ok(host, "{'type':'click','x':2,'y':2}");
    assert_ok(host, "{'type':'rematch'}");
    person_disconnect(stranger);
    assert_refused("among_strangers", host, "{'type':'start'}");
    world_wait(world, MINUTE_MS - 1000);
    assert_shows(host, "phase", "over");
    world_wait(world, 2000);
    assert_shows(host, "phase", "playing");
    world_destroy(world);
}

static void an_absence_from_a_solo_board_is_not_downtime(void **state) {
    (void)state;
    /* Away for less than a room stays in memory, and for longer; the server restarts meanwhile. */
    for (int64_t away_ms = MINUTE_MS; away_ms < INT64_C(1000) * MINUTE_MS; away_ms *= 300) {
        struct world *world = gather(1, SOLO);
        struct person *player = world->people;
        assert_ok(player, "{'type':'start'}");
        assert_ok(player, "{'type':'click','x':5,'y':5}");
        person_disconnect(player);
        int64_t left_ms = world->now_ms;
        world_wait(world, away_ms);
        world_crash(world);
        come_back(player);
        assert_int_equal(json_int_at(player->state, "elapsed_ms"), world->now_ms - left_ms);
        struct buffer *journal =
            map_get_text(&world->store.journals, json_text_at(player->room, "match"));
        assert_null(strstr(buffer_text(journal), "@resume"));
        world_crash(world);
        assert_non_null(strstr(buffer_text(journal), "@resume"));
        world_destroy(world);
    }
}

static void a_restored_arena_waits_for_every_living_seat(void **state) {
    (void)state;
    for (int comes = 0; comes < 2; comes++) {
        struct world *world = gather(2, "'game':'snake'");
        struct person *first = world->people, *second = first + 1;
        assert_ok(first, "{'type':'start'}");
        world_wait(world, 3500);
        person_disconnect(second);
        world_crash(world);
        int64_t tick = json_int_at(first->state, "tick");
        world_wait(world, 14000);
        assert_ok(first, "{'type':'steer','dir':'left'}");
        assert_int_equal(json_int_at(first->state, "tick"), tick);
        assert_int_equal(json_array_size(json_object_get(first->room, "awaited")), 1);
        if (comes)
            come_back(second);
        world_wait(world, comes ? 2900 : 3900);
        assert_int_equal(json_array_size(json_object_get(first->room, "awaited")), 0);
        assert_int_equal(json_int_at(first->state, "tick"), tick);
        world_wait(world, 500);
        assert_true(json_int_at(first->state, "tick") > tick);
        world_destroy(world);
    }
}

/* Straight into the store, since thousands of visits take long. */
static void add_past_visitors(struct world *world, const char *code, int count) {
    json_t *row = json_object_get(world->store.rooms, code);
    json_t *document = json_loads(json_text_at(row, "state"), 0, NULL);
    for (int i = 0; i < count; i++) {
        char id[ID_SIZE];
        id_generate(&world->rng, id);
        json_array_append_new(json_object_get(document, "people"), json_string(id));
        json_object_set_new(world->store.tokens, id, json_pack("{s{ss}}", "player", "id", id));
    }
    char *text = json_dumps(document, JSON_COMPACT);
    json_object_set_new(row, "state", json_string(text));
    free(text);
    json_decref(document);
}

static void a_full_table_of_people_forgets_only_those_with_nothing_to_lose(void **state) {
    (void)state;
    struct world *world = gather(4, COOP);
    struct person *host = world->people, *scorer = host + 1, *pest = host + 2, *plain = host + 3;
    struct person *passer = host + 4;
    assert_ok(plain, "{'type':'leave'}");
    assert_ok(host, ABOUT("kick"), pest->id);
    assert_ok(host, "{'type':'start'}");
    assert_ok(host, "{'type':'click','x':2,'y':2}");
    assert_ok(scorer, "{'type':'leave'}");
    assert_ok(host, "{'type':'configure','game':'pingpong'}");
    add_past_visitors(world, host->room_code, ROOM_MAX_PEOPLE - 4);
    world_crash(world);
    for (int i = 0; i < 5; i++) {
        passer->token[0] = '\0';
        assert_string_equal(person_rejoin(passer, host->room_code), "");
    }
    assert_ok(host, "{'type':'lock'}");
    json_object_set_new(world->deleted, plain->id, json_true());
    assert_string_equal(person_rejoin(plain, host->room_code), "room_locked");
    assert_string_equal(person_rejoin(pest, host->room_code), "kicked");
    come_back(scorer);
    assert_int_equal(json_int_at(person_entry(host, scorer->id), "points"), 1);
    world_destroy(world);
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_admission_and_a_mute_outlast_leaving_and_a_restart),
        cmocka_unit_test(an_absence_only_lends_the_role),
        cmocka_unit_test(an_idle_host_lends_the_role_once_the_others_are_ready),
        cmocka_unit_test(a_waiting_room_starts_when_the_host_is_ready_too),
        cmocka_unit_test(a_place_in_line_outlasts_an_absence_and_a_restart_but_not_leaving),
        cmocka_unit_test(whoever_just_played_goes_to_the_back_even_if_their_seat_was_freed),
        cmocka_unit_test(a_watcher_resumes_watching_after_a_long_absence),
        cmocka_unit_test(a_host_who_holds_up_an_untimed_auction_lends_the_role),
        cmocka_unit_test(a_stand_in_leaves_the_owners_board_alone_once_it_has_begun),
        cmocka_unit_test(a_stranger_who_reloads_keeps_their_vote),
        cmocka_unit_test(an_absence_from_a_solo_board_is_not_downtime),
        cmocka_unit_test(a_restored_arena_waits_for_every_living_seat),
        cmocka_unit_test(a_full_table_of_people_forgets_only_those_with_nothing_to_lose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
