/* Matches that are legal and costly: what they may take of the loop, of a start and in all. */
#include "base/alloc.h"
#include "base/json_read.h"
#include "match/playback.h"
#include "rooms/common/pacing.h"
#include "support/check.h"
#include "support/faulty_games.h"
#include "support/restore.h"
#include "support/test_games.h"
#include "support/world.h"

#include <sodium.h>

#define assert_ok(person, ...) assert_string_equal(person_say(person, __VA_ARGS__), "")

/* A rest of the slow lane needs time to pass. */
static void move(struct person *person, const char *type) {
    person_send(person, json_pack("{ss}", "type", type));
    world_wait(person->world, 10);
    assert_int_equal(person->answered, person->sent);
}

static struct person *begin(struct world *world, int index, const char *game, int moves) {
    struct person *person = &world->people[index];
    person_connect(person);
    world_settle(world);
    assert_ok(person, "{'type':'create','game':'%s'}", game);
    move(person, "start");
    while (moves-- > 0)
        move(person, "go");
    return person;
}

static void a_long_rebuild_is_left_to_workers_a_part_at_a_time(void **state) {
    (void)state;
    struct world *world = world_create(1);
    struct person *heavy = begin(world, 0, "costly", 40), *light = begin(world, 1, "costly", 1);
    char codes[2][ID_SIZE];
    memcpy(codes[0], heavy->room_code, ID_SIZE);
    memcpy(codes[1], light->room_code, ID_SIZE);
    world_restart(world, 0);
    assert_int_equal(hub_stats(world->hub).rooms, 1);
    int jobs = 0;
    for (; world->job_count > 0; world_turn(world), jobs++)
        world_finish_job(world, 0);
    assert_in_range(jobs, 3, 5);
    assert_string_equal(person_rejoin(heavy, codes[0]), "");
    assert_string_equal(person_rejoin(light, codes[1]), "");
    assert_int_equal(json_int_at(heavy->state, "steps"), 40);
    assert_int_equal(json_int_at(light->state, "steps"), 1);
    world_destroy(world);
}

static void a_start_rebuilds_only_so_many_short_matches(void **state) {
    (void)state;
    enum { COPIES = 150 };
    struct world *world = world_create(1);
    json_t *stored = fake_store_load_room(&world->store, begin(world, 0, "costly", 1)->room_code);
    for (int i = 0; i < COPIES; i++) {
        json_object_set_new(stored, "code",
                            json_sprintf("AAA%d%d%d", 2 + i / 64, 2 + i / 8 % 8, 2 + i % 8));
        json_object_set_new(world->store.rooms, json_text_at(stored, "code"), json_object());
        assert_true(hub_restore_room(world->hub, stored));
    }
    assert_in_range(hub_stats(world->hub).rooms, 90, 110);
    world_wait(world, 2000);
    assert_int_equal(hub_stats(world->hub).rooms, 1 + COPIES);
    json_decref(stored);
    world_destroy(world);
}

static void a_match_is_void_before_it_outgrows_a_restore(void **state) {
    (void)state;
    const struct game *game = registry_find_game(test_games(), "costly");
    json_t *options = json_pack("{si}", "steps", 9999);
    struct match_step step = {0};
    struct match *match = match_create(
        &(struct match_setup){.game = game, .rules = game->rules, .seats = 1, .options = options},
        &step);
    struct buffer journal = {0};
    struct move go = {.type = strcmp(game->moves[0].name, "go") != 0};
    struct refusal why;
    int moves = -1;
    do {
        buffer_append(&journal, step.rows.data, step.rows.length);
        moves++;
    } while (match_apply(match, &(struct game_input){.move = &go}, &step, &why));
    assert_string_equal(why.code, "game_failed");
    assert_non_null(strstr(match->fault, "fuel of a whole match"));
    assert_in_range(moves, 2000, 2100);

    struct match *restored = playback_restore(test_games(), journal.data, journal.length, NULL);
    assert_non_null(restored);
    assert_false(match_apply(restored, &(struct game_input){.move = &go}, &step, &why));
    assert_string_equal(restored->fault, match->fault);
    match_destroy(restored);
    match_destroy(match);
    match_step_free(&step);
    buffer_free(&journal);
    json_decref(options);
}

static void a_costly_step_sends_its_game_alone_to_the_slow_lane(void **state) {
    (void)state;
    const struct game *costly = registry_find_game(test_games(), "costly");
    static const char *const types[] = {"go", "fail"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        struct world *world = world_create(1);
        struct person *first = begin(world, 0, "costly", 0), *other = begin(world, 1, "costly", 0);
        assert_false(pacing_is_slow(world->hub, costly));
        move(first, types[i]);
        assert_false(pacing_is_slow(world->hub, registry_find_game(test_games(), "omok")));

        world->hub->scheduler.slow_opens_ms = world->now_ms + 5;
        person_send(other, json_pack("{ss}", "type", "go"));
        world_settle(world);
        assert_int_equal(json_int_at(other->state, "steps"), 0);
        world_wait(world, 5);
        assert_int_equal(json_int_at(other->state, "steps"), 1);
        world->now_ms += 60000;
        world_settle(world);
        assert_false(pacing_is_slow(world->hub, costly));
        world_destroy(world);
    }
}

struct chore {
    struct task task;
    int64_t *clock_ns, takes_ns;
};

static void do_chore(struct task *task) {
    struct chore *chore = CONTAINER_OF(task, struct chore, task);
    *chore->clock_ns += chore->takes_ns;
}

static int64_t read_ns(void *clock_ns) {
    return *(int64_t *)clock_ns;
}

/* As the loop's, it stands at the start of the turn. */
static int64_t read_ms(void *clock_ns) {
    (void)clock_ns;
    return 0;
}

static void the_slow_lane_rests_while_the_other_goes_on(void **state) {
    (void)state;
    int64_t clock_ns = 0;
    struct scheduler scheduler = {
        .clock = {.self = &clock_ns, .steady_ms = read_ms, .fine_ns = read_ns}};
    struct payer payer = {0};
    struct chore chores[3];
    for (int i = 0; i < 3; i++) {
        chores[i] = (struct chore){.clock_ns = &clock_ns, .takes_ns = i < 2 ? 5000000 : 1};
        scheduler_set(&scheduler, &chores[i].task, &payer, i == 1, do_chore);
        chores[i].task.is_slow = i < 2;
    }
    scheduler_run(&scheduler, scheduler_take(&scheduler, 0));
    assert_false(task_is_set(&chores[0].task));
    scheduler_begin_slice(&scheduler);
    assert_ptr_equal(scheduler_take(&scheduler, 5), &chores[2].task);
    assert_null(scheduler_take(&scheduler, 7));
    assert_int_equal(scheduler_due_ms(&scheduler, 7), 8);
    assert_ptr_equal(scheduler_take(&scheduler, 8), &chores[1].task);
    scheduler_free(&scheduler);
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    faulty_games_offer_folder("tests/cases/costly");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_rebuild_is_left_to_workers_a_part_at_a_time),
        cmocka_unit_test(a_start_rebuilds_only_so_many_short_matches),
        cmocka_unit_test(a_match_is_void_before_it_outgrows_a_restore),
        cmocka_unit_test(a_costly_step_sends_its_game_alone_to_the_slow_lane),
        cmocka_unit_test(the_slow_lane_rests_while_the_other_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
