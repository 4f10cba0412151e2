/* Walks the server's own tables of routes, paths, commands and moves under `members-only`, so that
 * one that is added later is covered too. Only what strangers may reach is listed here.
 */
#include "api/call.h"
#include "api/site.h"
#include "rooms/common/hub_state.h"
#include "rooms/hub/commands.h"
#include "support/test_games.h"
#include "support/world.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const char OPEN_PATHS[] = " /api/config /api/login /api/signup /api/check-invite"
                                 " /api/recover /api/logout /healthz /ws ";
static const char OPEN_TYPES[] = " hello ping ";
static const char TOKEN[] = "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

static bool is_listed(const char *list, const char *word) {
    char spaced[128];
    snprintf(spaced, sizeof spaced, " %s ", word);
    return strstr(list, spaced);
}

struct rig {
    json_t *caller; /* What the store says of every token. */
    int status;
};

static void respond(void *self, request_id id, const struct http_response *response) {
    (void)id;
    ((struct rig *)self)->status = response->status;
}

static bool query(void *self, const char *operation, json_t *arguments, struct store_reply reply) {
    json_decref(arguments);
    assert_string_equal(operation, "find_token");
    reply.call(reply.owner, reply.id, ((struct rig *)self)->caller);
    return true;
}

static int64_t no_time(void *self) {
    (void)self;
    return 0;
}

static void assert_shut(struct site *site, struct rig *rig, const char *method, const char *path) {
    if (is_listed(OPEN_PATHS, path))
        return;
    rig->status = 0;
    site_handle(site, &(struct http_request){.id = 1,
                                             .method = method,
                                             .path = path,
                                             .bearer_token = rig->caller ? TOKEN : "",
                                             .proxy_user = "",
                                             .host = "",
                                             .address = "127.0.0.1",
                                             .is_local = true});
    if (rig->status != 401)
        fail_msg("%s %s answered a stranger with %d", method, path, rig->status);
}

/* Takes `caller`, which is NULL for someone with no token. */
static void assert_all_is_shut_to(json_t *caller) {
    struct rig rig = {.caller = caller};
    struct api_ports ports = {.http = {.self = &rig, .respond = respond},
                              .store = {.self = &rig, .query = query},
                              .clock = {NULL, no_time, no_time, no_time}};
    struct api_settings settings = {
        .games = test_games(), .members_only = true, .guests = true, .base_path = "/"};
    struct api *api = api_create(&settings, &ports, NULL);
    struct site *site = site_create("", &(struct site_ports){.http = ports.http}, api);
    for (const struct route *const *table = route_tables; *table; table++) {
        for (const struct route *route = *table; route->method; route++) {
            char path[128];
            snprintf(path, sizeof path, "/api/%s", route->path);
            assert_shut(site, &rig, route->method, path);
        }
    }
    for (const struct site_path *known = site_paths; known->path; known++)
        assert_shut(site, &rig, "GET", known->path);
    site_destroy(site);
    api_destroy(api);
    json_decref(caller);
}

static void test_every_route_is_shut_to_strangers(void **state) {
    (void)state;
    assert_all_is_shut_to(NULL);
    assert_all_is_shut_to(json_pack("{s{ss}}", "error", "code", "bad_token"));
    assert_all_is_shut_to(json_pack("{s{ss}}", "error", "code", "banned"));
    assert_all_is_shut_to(json_pack("{s{ss ss sb} ss}", "player", "id", "0123456789abcdef", "name",
                                    "Ari", "guest", 1, "role", "player"));
}

static void assert_refused(struct person *stranger, const char *type) {
    const char *code = person_say(stranger, "{'type':'%s'}", type);
    if (!is_listed(OPEN_TYPES, type) && strcmp(code, "hello_first") != 0)
        fail_msg("\"%s\" answered a stranger with \"%s\"", type, code);
}

static void test_every_message_is_shut_to_strangers(void **state) {
    (void)state;
    struct world *world = world_create(1);
    struct person *stranger = &world->people[0];
    world->hub->settings.members_only = true;
    person_connect(stranger);
    world_settle(world);
    assert_string_equal(json_text_at(stranger->last_answer, "code"), "members_only");
    for (size_t i = 0; commands_type_at(i); i++)
        assert_refused(stranger, commands_type_at(i));
    for (size_t i = 0; registry_game_at(test_games(), i); i++)
        for (const struct move_type *move = registry_game_at(test_games(), i)->moves; move->name;
             move++)
            assert_refused(stranger, move->name);
    assert_string_equal(person_say(stranger, "{'type':'ping'}"), "");
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_every_route_is_shut_to_strangers),
                                       cmocka_unit_test(test_every_message_is_shut_to_strangers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
