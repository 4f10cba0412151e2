#include "api/branding/visits.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

/* A store that answers only when told to. */
struct rig {
    int64_t now_ms;
    bool is_full, has_secret_room;
    int queries, pages, previews;
    struct store_reply reply;
    struct branding_settings settings;
    struct branding_ports ports;
    struct visits *visits;
};

static int64_t read_clock(void *self) {
    return ((struct rig *)self)->now_ms;
}

static bool query(void *self, const char *operation, json_t *arguments, struct store_reply reply) {
    (void)operation;
    struct rig *rig = self;
    json_decref(arguments);
    rig->queries++;
    rig->reply = reply;
    return !rig->is_full;
}

static bool preview_room(void *self, const char *code, struct buffer *out) {
    (void)code;
    (void)out;
    return ((struct rig *)self)->has_secret_room;
}

static void count_page(void *context, const struct visit *visit, const json_t *facts) {
    (void)visit;
    struct rig *rig = context;
    rig->pages++;
    rig->previews += facts != NULL;
}

static int set_up(void **state) {
    struct rig *rig = test_calloc(1, sizeof *rig);
    rig->ports = (struct branding_ports){
        .store = {.self = rig, .query = query},
        .clock = {.self = rig, .steady_ms = read_clock, .unix_ms = read_clock},
        .rooms = rig,
        .preview_room = preview_room};
    rig->visits = visits_create(&rig->settings, &rig->ports, count_page, rig);
    *state = rig;
    return 0;
}

static int tear_down(void **state) {
    visits_destroy(((struct rig *)*state)->visits);
    test_free(*state);
    return 0;
}

static void visit_as(struct rig *rig, const struct http_request *request) {
    visits_look_up(rig->visits, &(struct visit){.link = {.kind = LINK_ROOM, .subject = "K7QX2M"}},
                   request);
}

static void visit_from(struct rig *rig, const char *address) {
    visit_as(rig, &(struct http_request){.address = address});
}

static void find_room(const struct rig *rig) {
    json_t *room = json_pack("{ss}", "game", "snake");
    rig->reply.call(rig->reply.owner, rig->reply.id, room);
    json_decref(room);
}

static void a_stuck_store_delays_one_page_briefly_and_the_next_not_at_all(void **state) {
    struct rig *rig = *state;
    visit_from(rig, "a");
    assert_int_equal(visits_turn(rig->visits), 150);
    assert_int_equal(rig->pages, 0);
    rig->now_ms = 150;
    assert_int_equal(visits_turn(rig->visits), INT64_MAX);
    assert_int_equal(rig->pages, 1);
    visit_from(rig, "a");
    find_room(rig);
    assert_int_equal(rig->pages, 2);
    assert_int_equal(rig->previews, 0);
    visit_from(rig, "a");
    find_room(rig);
    assert_int_equal(rig->previews, 1);
}

static void a_full_store_and_a_returning_player_wait_for_nothing(void **state) {
    struct rig *rig = *state;
    visit_as(rig, &(struct http_request){.address = "a", .cookies.list[0].token = "token"});
    assert_int_equal(rig->queries, 0);
    rig->is_full = true;
    visit_from(rig, "a");
    assert_int_equal(rig->pages, 2);
}

static void one_address_cannot_take_every_lookup(void **state) {
    struct rig *rig = *state;
    for (int i = 0; i < 1000; i++)
        visit_from(rig, "a");
    assert_int_equal(rig->pages, 1000 - 8);
    visit_from(rig, "b");
    find_room(rig);
    assert_int_equal(rig->previews, 1);
}

static void a_secret_room_waits_as_an_unknown_one_and_shows_no_older_copy(void **state) {
    struct rig *rig = *state;
    rig->has_secret_room = true;
    visit_from(rig, "a");
    assert_int_equal(rig->pages, 0);
    find_room(rig);
    assert_int_equal(rig->pages, 1);
    assert_int_equal(rig->previews, 0);
}

#define WITH_RIG(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_RIG(a_stuck_store_delays_one_page_briefly_and_the_next_not_at_all),
        WITH_RIG(a_full_store_and_a_returning_player_wait_for_nothing),
        WITH_RIG(one_address_cannot_take_every_lookup),
        WITH_RIG(a_secret_room_waits_as_an_unknown_one_and_shows_no_older_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
