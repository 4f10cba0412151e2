/* The hub's fair shares, on a clock that moves only when it is told to. */
#include "base/json_read.h"
#include "rooms/hub/client.h"
#include "support/check.h"
#include "support/world.h"

#include <sodium.h>
#include <stdlib.h>

enum { NUISANCE, CLASSMATE, STRANGER };

static int begin(void **state) {
    struct world *world = *state = world_create(1);
    world->rate_limits = true;
    world_crash(world);
    world->people[STRANGER].address = "192.0.2.1";
    for (int i = NUISANCE; i <= STRANGER; i++)
        person_connect(&world->people[i]);
    world_settle(world);
    return 0;
}

static int end(void **state) {
    world_destroy(*state);
    return 0;
}

static void send_type(struct person *person, const char *type) {
    person_send(person, json_pack("{ss}", "type", type));
}

static void send_cell(struct person *person, const char *type, int x, int y) {
    person_send(person, json_pack("{ss si si}", "type", type, "x", x, "y", y));
}

static const char *answer_code(struct person *person) {
    world_settle(person->world);
    assert_int_equal(person->answered, person->sent);
    return json_text_at(person->last_answer, "code");
}

static void start_large_board(struct person *person) {
    person_send(person, json_pack("{ss ss s{si si si}}", "type", "create", "game", "minesweeper",
                                  "options", "width", 100, "height", 100, "mines", 3333));
    send_type(person, "start");
    assert_string_equal(answer_code(person), "");
}

static void a_flood_waits_behind_a_later_move_of_anyone_else(void **state) {
    struct world *world = *state;
    for (int i = NUISANCE; i <= STRANGER; i++)
        start_large_board(&world->people[i]);
    struct person *nuisance = &world->people[NUISANCE];
    for (int i = 0; i < 550; i++)
        send_type(nuisance, "sync");
    int64_t answered_before = nuisance->answered;
    send_cell(&world->people[CLASSMATE], "flag", 0, 0);
    send_cell(&world->people[STRANGER], "flag", 0, 0);
    for (int i = CLASSMATE; i <= STRANGER; i++) {
        while (world->people[i].answered < world->people[i].sent) {
            world_turn(world);
            world_commit(world);
        }
    }
    assert_in_range(nuisance->answered - answered_before, 0, 275);
    world_wait(world, 1000);
    assert_string_equal(answer_code(nuisance), "");
}

static void a_small_message_passes_the_megabytes_of_another_room(void **state) {
    struct world *world = *state;
    struct person *nuisance = &world->people[NUISANCE], *stranger = &world->people[STRANGER];
    start_large_board(nuisance);
    start_large_board(stranger);
    /* All of this waits for one commit. */
    send_cell(nuisance, "flag", 0, 0);
    for (int i = 0; i < 300; i++) {
        send_type(nuisance, "sync");
        world_turn(world);
    }
    int64_t answered_before = nuisance->answered;
    send_cell(stranger, "flag", 0, 0);
    while (stranger->answered < stranger->sent) {
        world_turn(world);
        world_commit(world);
    }
    assert_in_range(nuisance->answered - answered_before, 1, 250);
    world_wait(world, 100);
    assert_string_equal(answer_code(nuisance), "");
}

static void a_leave_counts_although_the_socket_closed_before_its_turn(void **state) {
    struct world *world = *state;
    struct person *leaver = &world->people[CLASSMATE], *host = &world->people[STRANGER];
    start_large_board(host);
    person_send(leaver, json_pack("{ss ss}", "type", "join", "room", host->room_code));
    assert_string_equal(answer_code(leaver), "");
    /* Enough for some of them to wait. */
    for (int i = 0; i < 100; i++)
        send_type(leaver, "ping");
    send_type(leaver, "leave");
    person_disconnect(leaver);
    assert_int_equal(hub_stats(world->hub).clients, 3);
    world_settle(world);
    assert_int_equal(hub_stats(world->hub).clients, 2);
    assert_int_equal(json_int_at(host->room, "spectators"), 0);
}

static void a_new_socket_waits_for_what_the_closed_one_spent(void **state) {
    struct world *world = *state;
    struct person *nuisance = &world->people[NUISANCE];
    start_large_board(nuisance);
    uint64_t moves_before = hub_stats(world->hub).moves;
    for (int round = 0; round < 80; round++) {
        person_connect(nuisance);
        person_send(nuisance, json_pack("{ss ss}", "type", "join", "room", nuisance->room_code));
        for (int i = 0; i < (round % 2 ? 590 : 50); i++)
            send_cell(nuisance, "flag", 0, 0);
        world_wait(world, 100);
    }
    assert_in_range(hub_stats(world->hub).moves - moves_before, 50, 600 + 8 * 100);
}

static void store_megabytes(struct world *world, struct payer payer, size_t megabytes) {
    world->hub->payer = payer;
    allowances_charge_stored(world->hub, megabytes << 20);
}

static bool is_answered_at_once(struct person *person) {
    send_type(person, "ping");
    world_settle(person->world);
    return person->answered == person->sent;
}

static void whoever_stores_too_much_waits_alone(void **state) {
    struct world *world = *state;
    struct person *nuisance = &world->people[NUISANCE];
    start_large_board(nuisance);
    store_megabytes(world, nuisance->client->payer, 16);
    assert_true(is_answered_at_once(&world->people[CLASSMATE]));
    /* From here on, 64 KB a second. A board's deal is about 2 KB. */
    world_wait(world, 1000);
    int boards = 0;
    for (; boards < 50 && is_answered_at_once(nuisance); boards++) {
        send_type(nuisance, "start");
        send_cell(nuisance, "click", 0, 0);
    }
    assert_in_range(boards, 15, 40);
    assert_true(is_answered_at_once(&world->people[CLASSMATE]));
    world_wait(world, 1000);
    assert_string_equal(answer_code(nuisance), "");

    /* New guests renew nothing for their address, whose light players are the last to wait. */
    struct payer guest = {nuisance->client->payer.address, 0};
    while (++guest.player <= 8)
        store_megabytes(world, guest, 15);
    assert_true(allowances_storage_wait_ms(world->hub, (struct payer){guest.address, 8}) > 0);
    assert_true(is_answered_at_once(&world->people[CLASSMATE]));
    while (++guest.player <= 16)
        store_megabytes(world, guest, 15);
    assert_false(is_answered_at_once(&world->people[CLASSMATE]));
    assert_true(is_answered_at_once(&world->people[STRANGER]));
}

static void a_resting_room_is_rebuilt_by_a_worker(void **state) {
    struct world *world = *state;
    struct person *owner = &world->people[STRANGER];
    start_large_board(owner);
    send_cell(owner, "click", 0, 0);
    assert_string_equal(answer_code(owner), "");
    person_disconnect(owner);
    world_wait(world, INT64_C(1000) * (ROOM_LINGER_S + 1));

    struct person *askers = &world->people[NUISANCE];
    for (int i = 0; i < 2; i++)
        person_send(&askers[i], json_pack("{ss ss}", "type", "join", "room", owner->room_code));
    for (int turn = 0; turn < 10; turn++) {
        world_turn(world);
        world_commit(world);
    }
    assert_int_equal(hub_stats(world->hub).rooms, 0);
    assert_int_equal(world->job_count, 1);
    for (int i = 0; i < 2; i++)
        assert_string_equal(answer_code(&askers[i]), "");
}

static void a_room_that_is_put_away_early_still_ends_with_its_linger(void **state) {
    struct world *world = *state;
    struct person *nuisance = &world->people[NUISANCE], *stranger = &world->people[STRANGER];
    char codes[2][ID_SIZE];
    for (int i = 0; i < 40; i++) {
        person_send(nuisance, json_pack("{ss ss}", "type", "create", "game", "snake"));
        assert_string_equal(answer_code(nuisance), "");
        if (i < 2)
            memcpy(codes[i], nuisance->room_code, ID_SIZE);
    }
    assert_int_equal(hub_stats(world->hub).rooms, 1 + 30);
    world_wait(world, INT64_C(1000) * (ROOM_LINGER_S - 1));
    person_send(stranger, json_pack("{ss ss}", "type", "join", "room", codes[0]));
    assert_string_equal(answer_code(stranger), "");
    world_wait(world, 2000);
    person_send(stranger, json_pack("{ss ss}", "type", "join", "room", codes[1]));
    assert_string_equal(answer_code(stranger), "no_such_room");
}

static void a_large_message_is_parsed_by_a_worker_and_keeps_its_place(void **state) {
    struct world *world = *state;
    struct person *person = &world->people[NUISANCE];
    person_send(person,
                json_pack("{ss so}", "type", "ping", "padding", json_sprintf("%05000d", 0)));
    send_type(person, "sync");
    while (world->job_count == 0)
        world_turn(world);
    assert_int_equal(person->answered, person->sent - 2);
    assert_string_equal(answer_code(person), "not_in_room");
}

#define SHARES_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        SHARES_TEST(a_flood_waits_behind_a_later_move_of_anyone_else),
        SHARES_TEST(a_small_message_passes_the_megabytes_of_another_room),
        SHARES_TEST(a_leave_counts_although_the_socket_closed_before_its_turn),
        SHARES_TEST(a_new_socket_waits_for_what_the_closed_one_spent),
        SHARES_TEST(whoever_stores_too_much_waits_alone),
        SHARES_TEST(a_resting_room_is_rebuilt_by_a_worker),
        SHARES_TEST(a_room_that_is_put_away_early_still_ends_with_its_linger),
        SHARES_TEST(a_large_message_is_parsed_by_a_worker_and_keeps_its_place)};
    return sodium_init() < 0 ? 1 : cmocka_run_group_tests(tests, NULL, NULL);
}
