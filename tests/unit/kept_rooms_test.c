/* Kept rooms in a hub, in the cases that need a clock or a crash at one moment. */
#include "base/json_read.h"
#include "support/check.h"
#include "support/world.h"

#include <sodium.h>

#define HOUR_MS INT64_C(3600000)
#define PAST_LINGER_MS (INT64_C(1000) * (ROOM_LINGER_S + 1))

static void sign_up(struct person *person) {
    person_connect(person);
    world_settle(person->world);
    char hash[TOKEN_HASH_SIZE];
    token_hash(person->token, hash);
    json_t *stored = json_object_get(json_object_get(person->world->store.tokens, hash), "player");
    json_object_set_new(stored, "guest", json_false());
    struct player player = player_from_json(stored);
    hub_update_player(person->world->hub, &player);
}

static struct world *keep_a_room(void) {
    struct world *world = world_create(1);
    sign_up(&world->people[0]);
    assert_string_equal(
        person_say(&world->people[0], "{'type':'create','game':'auction','keep':true}"), "");
    return world;
}

static void only_an_arrival_at_an_empty_room_is_news(void **state) {
    (void)state;
    struct world *world = keep_a_room();
    struct person *owner = &world->people[0], *friend = &world->people[1];
    struct person *second_tab = &world->people[2];
    const json_t *feed = world->store.feed;
    const char *code = owner->room_code;
    assert_string_equal(person_rejoin(owner, code), "");
    memcpy(second_tab->token, owner->token, sizeof owner->token);
    assert_string_equal(person_rejoin(second_tab, code), "");
    assert_string_equal(person_rejoin(friend, code), "");
    world_crash(world);
    assert_int_equal(json_array_size(feed), 0);

    person_disconnect(second_tab);
    person_disconnect(friend);
    world_wait(world, PAST_LINGER_MS);
    assert_string_equal(person_rejoin(friend, code), "");
    assert_string_equal(person_rejoin(owner, code), "");
    assert_int_equal(json_array_size(feed), 1);
    const json_t *data = json_object_get(json_array_get(feed, 0), "data");
    assert_string_equal(json_text_at(json_object_get(data, "player"), "id"), friend->id);
    assert_string_equal(json_text_at(data, "owner"), owner->id);
    world_destroy(world);
}

static bool is_describing(const struct fake_store *store) {
    for (int i = 0; i < store->request_count; i++)
        if (strcmp(store->requests[i].operation, "describe_kept_room") == 0)
            return json_bool_at(store->requests[i].arguments, "attended");
    return false;
}

static void staying_counts_as_coming(void **state) {
    (void)state;
    struct world *world = keep_a_room();
    for (int hour = 0; hour < 3; hour++) {
        world->now_ms += HOUR_MS;
        world_turn(world);
        assert_true(is_describing(&world->store));
        world_settle(world);
    }
    world_destroy(world);
}

static void a_crash_before_the_answer_leaves_a_room_that_its_owner_has(void **state) {
    (void)state;
    struct world *world = world_create(1);
    struct person *owner = &world->people[0], *stranger = &world->people[1];
    sign_up(owner);
    world->crash_at_commit = world->commits + 2;
    person_say(owner, "{'type':'create','game':'auction','keep':true,'title':'Friday'}");
    assert_null(owner->room);
    world_wait(world, PAST_LINGER_MS);
    const char *code = json_object_iter_key(json_object_iter(world->store.keepers));
    assert_string_equal(person_rejoin(stranger, code), "");
    assert_string_equal(json_text_at(stranger->room, "owner"), owner->id);
    assert_string_equal(json_text_at(stranger->room, "title"), "Friday");
    world_destroy(world);
}

static void a_room_that_was_closed_behind_its_back_closes(void **state) {
    (void)state;
    struct world *world = keep_a_room();
    struct person *owner = &world->people[0];
    json_object_set_new(world->store.keepers, owner->room_code, json_null());
    world_wait(world, HOUR_MS + 1);
    assert_null(owner->room);
    assert_int_equal(json_object_size(world->store.rooms), 0);
    world_destroy(world);
}

int main(void) {
    if (sodium_init() < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_an_arrival_at_an_empty_room_is_news),
        cmocka_unit_test(staying_counts_as_coming),
        cmocka_unit_test(a_crash_before_the_answer_leaves_a_room_that_its_owner_has),
        cmocka_unit_test(a_room_that_was_closed_behind_its_back_closes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
