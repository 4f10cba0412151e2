#include "support/world.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "support/check.h"
#include "support/test_games.h"

#include <stdlib.h>

#define EPOCH_MS INT64_C(1900000000000)

static struct person *person_at(struct world *world, socket_id socket) {
    for (int i = 0; i < WORLD_PEOPLE; i++)
        if (world->people[i].client && world->people[i].socket == socket)
            return &world->people[i];
    return NULL;
}

static void send_port(void *world, socket_id socket, const char *message, size_t length) {
    struct person *person = person_at(world, socket);
    if (person && !person->close_code)
        person_receive(person, message, length);
}

static void close_port(void *world, socket_id socket, enum close_code code, const char *reason) {
    struct person *person = person_at(world, socket);
    assert_true(*reason);
    if (person)
        person->close_code = (int)code;
}

static bool submit_port(void *self, enum job_lane lane, struct payer payer, struct job *job) {
    (void)lane, (void)payer;
    struct world *world = self;
    if (world->job_count == WORLD_MAX_JOBS)
        return false;
    world->jobs[world->job_count++] = job;
    return true;
}

static int64_t steady_port(void *world) {
    return ((struct world *)world)->now_ms;
}

int64_t world_unix_ms(const struct world *world) {
    return EPOCH_MS + world->now_ms;
}

static int64_t unix_port(void *world) {
    return world_unix_ms(world);
}

/* Work takes no time, but for one piece in fifty, so that messages wait for their turn too. */
static int64_t fine_port(void *self) {
    struct world *world = self;
    if (rng_below(&world->rng, 50) == 0)
        world->fine_ns += 2000000;
    return world->fine_ns;
}

static void start_hub(struct world *world) {
    struct hub_settings settings = {.games = test_games(),
                                    .guests = true,
                                    .look_ahead = true,
                                    .rate_limits = world->rate_limits,
                                    .seat_hold_s = world->seat_hold_s,
                                    .room_linger_s = world->room_linger_s,
                                    .max_rooms = world->max_rooms,
                                    .build = "test"};
    struct hub_ports ports = {.sockets = {world, send_port, close_port, NULL, NULL},
                              .store = fake_store_port(&world->store),
                              .jobs = {world, submit_port},
                              .clock = {world, steady_port, unix_port, fine_port}};
    uint8_t seed[RNG_SEED_SIZE];
    rng_fill(&world->rng, seed, sizeof seed);
    world->hub = hub_create(&settings, &ports, seed);

    const char *code;
    json_t *room, *next;
    json_object_foreach_safe(world->store.rooms, next, code, room) {
        if (!json_object_get(room, "state")) {
            json_object_del(world->store.rooms, code);
        } else if (!json_bool_at(room, "resting")) {
            json_t *stored = fake_store_load_room(&world->store, code);
            size_t before = hub_stats(world->hub).rooms + (size_t)world->job_count;
            hub_restore_room(world->hub, stored);
            assert_int_equal(hub_stats(world->hub).rooms + (size_t)world->job_count, before + 1);
            json_decref(stored);
        }
    }
}

static void stop_hub(struct world *world) {
    for (int i = 0; i < WORLD_PEOPLE; i++)
        person_disconnect(&world->people[i]);
    while (world->job_count > 0) {
        struct job *job = world->jobs[--world->job_count];
        job->done(job, false);
    }
    hub_destroy(world->hub);
    fake_store_crash(&world->store);
}

struct world *world_create(uint64_t seed) {
    struct world *world = alloc_zeroed(1, sizeof *world);
    rng_seed_number(&world->rng, seed);
    fake_store_open(&world->store);
    world->points = json_object();
    world->deleted = json_object();
    world->seat_hold_s = SEAT_HOLD_S;
    world->room_linger_s = ROOM_LINGER_S;
    world->max_rooms = 1000;
    for (int i = 0; i < WORLD_PEOPLE; i++)
        world->people[i] = (struct person){.world = world, .address = "127.0.0.1"};
    start_hub(world);
    return world;
}

void world_destroy(struct world *world) {
    stop_hub(world);
    fake_store_close(&world->store);
    json_decref(world->points);
    json_decref(world->deleted);
    free(world);
}

void world_restart(struct world *world, int64_t downtime_ms) {
    stop_hub(world);
    world->now_ms += downtime_ms;
    start_hub(world);
}

void world_crash(struct world *world) {
    for (int i = 0; i < WORLD_PEOPLE; i++)
        person_assert_view_is_stored(&world->people[i]);
    /* So that they have seen just what is stored, and the comparison can be exact. */
    fake_store_deliver(&world->store);
    world_turn(world);
    json_t *rooms[WORLD_PEOPLE], *chats[WORLD_PEOPLE];
    for (int i = 0; i < WORLD_PEOPLE; i++) {
        rooms[i] = json_incref(world->people[i].room);
        chats[i] = json_incref(world->people[i].chat);
    }
    world_restart(world, 5000);
    /* Their return is part of this crash, so it neither counts nor brings on another. */
    int commits = world->commits, crash_at_commit = world->crash_at_commit;
    world->crash_at_commit = 0;
    for (int i = 0; i < WORLD_PEOPLE; i++) {
        if (rooms[i])
            person_assert_room_is_kept(&world->people[i], rooms[i], chats[i]);
        json_decref(rooms[i]);
        json_decref(chats[i]);
    }
    world->commits = commits;
    world->crash_at_commit = crash_at_commit;
}

void world_turn(struct world *world) {
    world->next_turn_ms = hub_turn(world->hub);
    fake_store_flush(&world->store);
    for (int i = 0; i < WORLD_PEOPLE; i++)
        if (world->people[i].close_code)
            person_disconnect(&world->people[i]);
}

bool world_commit(struct world *world) {
    if (!fake_store_commit(&world->store))
        return false;
    if (++world->commits == world->crash_at_commit)
        world_crash(world);
    else
        fake_store_deliver(&world->store);
    return true;
}

void world_finish_job(struct world *world, int index) {
    struct job *job = world->jobs[index];
    world->jobs[index] = world->jobs[--world->job_count];
    job->run(job, NULL);
    job->done(job, true);
}

void world_settle(struct world *world) {
    for (bool busy = true; busy;) {
        world_turn(world);
        busy = world_commit(world) || world->job_count > 0 || world->next_turn_ms <= world->now_ms;
        if (world->job_count > 0)
            world_finish_job(world, 0);
    }
}

void world_wait(struct world *world, int64_t duration_ms) {
    int64_t end_ms = world->now_ms + duration_ms;
    for (world_settle(world); world->now_ms < end_ms; world_settle(world))
        world->now_ms = world->next_turn_ms < end_ms ? world->next_turn_ms : end_ms;
}
