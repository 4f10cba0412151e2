#include "events/venue.h"

#include "base/alloc.h"
#include "store/saved_rooms.h"
#include "support/check.h"
#include "support/test_games.h"

#include <stdlib.h>

#define EPOCH_MS INT64_C(1900000000000)

static struct venue_socket *socket_of(struct venue *venue, socket_id id) {
    for (int i = 0; i < VENUE_MAX_SOCKETS; i++)
        if (venue->sockets[i].client && venue->sockets[i].id == id)
            return &venue->sockets[i];
    return NULL;
}

static void send_port(void *venue, socket_id id, const char *text, size_t length) {
    struct venue_socket *socket = socket_of(venue, id);
    if (!socket || socket->closing)
        return;
    json_t *message = json_loadb(text, length, JSON_REJECT_DUPLICATES, NULL);
    if (!message)
        fail_msg("not JSON: %.*s", (int)length, text);
    json_array_append_new(socket->inbox, message);
}

static void close_port(void *venue, socket_id id, enum close_code code, const char *reason) {
    (void)code, (void)reason;
    struct venue_socket *socket = socket_of(venue, id);
    if (socket)
        socket->closing = true;
}

static bool submit_port(void *self, enum job_lane lane, struct payer payer, struct job *job) {
    (void)lane, (void)payer;
    struct venue *venue = self;
    if (venue->job_count == VENUE_MAX_JOBS)
        return false;
    venue->jobs[venue->job_count++] = job;
    return true;
}

int64_t venue_unix_ms(const struct venue *venue) {
    return EPOCH_MS + venue->now_ms;
}

static int64_t steady_port(void *venue) {
    return ((const struct venue *)venue)->now_ms;
}

static int64_t unix_port(void *venue) {
    return venue_unix_ms(venue);
}

static int64_t fine_port(void *venue) {
    (void)venue;
    return 0;
}

static void restore_room(void *hub, const json_t *stored) {
    assert_true(hub_restore_room(hub, stored));
}

static void start_server(struct venue *venue) {
    struct hub_settings settings = {.games = test_games(),
                                    .guests = true,
                                    .seat_hold_s = 10,
                                    .room_linger_s = 20,
                                    .max_rooms = 1000,
                                    .build = "test"};
    struct hub_ports ports = {.sockets = {.self = venue, .send = send_port, .close = close_port},
                              .store = stepped_store_port(&venue->store),
                              .jobs = {venue, submit_port},
                              .clock = {venue, steady_port, unix_port, fine_port}};
    uint8_t seed[RNG_SEED_SIZE];
    rng_fill(venue->rng, seed, sizeof seed);
    venue->hub = hub_create(&settings, &ports, seed);
    saved_rooms_each_live(&venue->store.context, restore_room, venue->hub);
    venue->conductor = conductor_create(
        &(struct conductor_ports){ports.store, ports.store, ports.clock}, venue->hub);
}

static void drop_jobs(struct venue *venue) {
    while (venue->job_count > 0) {
        struct job *job = venue->jobs[--venue->job_count];
        job->done(job, false);
    }
}

/* What this makes the hub write is never committed. */
static void stop_server(struct venue *venue) {
    for (int i = 0; i < VENUE_MAX_SOCKETS; i++)
        venue_disconnect(&venue->sockets[i]);
    drop_jobs(venue);
    conductor_destroy(venue->conductor);
    hub_destroy(venue->hub);
}

struct venue *venue_open(struct rng *rng) {
    struct venue *venue = alloc_zeroed(1, sizeof *venue);
    venue->rng = rng;
    for (int i = 0; i < VENUE_MAX_SOCKETS; i++)
        venue->sockets[i].inbox = json_array();
    stepped_store_open(&venue->store);
    start_server(venue);
    return venue;
}

void venue_close(struct venue *venue) {
    stop_server(venue);
    stepped_store_close(&venue->store);
    for (int i = 0; i < VENUE_MAX_SOCKETS; i++)
        json_decref(venue->sockets[i].inbox);
    free(venue);
}

void venue_crash(struct venue *venue, int64_t down_ms) {
    stop_server(venue);
    stepped_store_crash(&venue->store);
    venue->now_ms += down_ms;
    venue->crashes++;
    start_server(venue);
}

void venue_wind_up(struct venue *venue) {
    hub_stop(venue->hub);
    drop_jobs(venue);
    hub_turn(venue->hub);
    stepped_store_flush(&venue->store);
    stepped_store_commit(&venue->store);
    stepped_store_deliver(&venue->store);
    hub_turn(venue->hub);
}

void venue_connect(struct venue *venue, struct venue_socket *socket) {
    venue_disconnect(socket);
    socket->id = ++venue->last_socket;
    socket->client = hub_connect(venue->hub, socket->id, "127.0.0.1", NULL);
}

void venue_disconnect(struct venue_socket *socket) {
    if (socket->client)
        hub_disconnect(socket->client);
    socket->client = NULL;
    socket->closing = false;
}

void venue_send(struct venue_socket *socket, json_t *message) {
    char *text = json_dumps(message, JSON_COMPACT);
    hub_receive(socket->client, text, strlen(text));
    free(text);
    json_decref(message);
}

static void turn(struct venue *venue) {
    int64_t conductor_due_ms = conductor_turn(venue->conductor), hub_due_ms = hub_turn(venue->hub);
    venue->due_ms = conductor_due_ms < hub_due_ms ? conductor_due_ms : hub_due_ms;
    stepped_store_flush(&venue->store);
    for (int i = 0; i < VENUE_MAX_SOCKETS; i++)
        if (venue->sockets[i].closing)
            venue_disconnect(&venue->sockets[i]);
}

static bool finish_any_job(struct venue *venue) {
    if (venue->job_count == 0)
        return false;
    uint32_t index = rng_below(venue->rng, (uint32_t)venue->job_count);
    struct job *job = venue->jobs[index];
    venue->jobs[index] = venue->jobs[--venue->job_count];
    job->run(job, NULL);
    job->done(job, true);
    return true;
}

enum piece { COMMIT, QUERIES, ANSWERS, JOB, PIECE_COUNT };

static bool do_piece(struct venue *venue, enum piece piece) {
    switch (piece) {
    case COMMIT:
        return stepped_store_commit(&venue->store);
    case QUERIES:
        return stepped_store_run_queries(&venue->store);
    case ANSWERS:
        return stepped_store_deliver(&venue->store);
    default:
        return finish_any_job(venue);
    }
}

bool venue_step(struct venue *venue) {
    turn(venue);
    uint32_t first = rng_below(venue->rng, PIECE_COUNT);
    for (uint32_t i = 0; i < PIECE_COUNT; i++)
        if (do_piece(venue, (first + i) % PIECE_COUNT))
            return true;
    return venue->due_ms <= venue->now_ms;
}
