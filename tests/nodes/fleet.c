#include "nodes/fleet.h"

#include "base/alloc.h"
#include "store/ledger_position.h"
#include "support/check.h"
#include "support/test_games.h"

#include <sodium.h>
#include <stdlib.h>

#define EPOCH_MS INT64_C(1900000000000)

enum { VERY_LATE_MS = 2500, HANDOVER_MS = 500, SMALL_LOG_BYTES = 8192, ROUNDS_A_TICK = 3 };

/* Ids and the order of maps come from libsodium, so it is given the seed too. */
static struct rng sodium_rng;

static void fill_seeded(void *bytes, size_t size) {
    rng_fill(&sodium_rng, bytes, size);
}

static uint32_t draw_seeded(void) {
    return rng_below(&sodium_rng, UINT32_MAX);
}

static void seed_rng(struct rng *rng, uint64_t number, uint8_t use) {
    uint8_t seed[RNG_SEED_SIZE] = {use};
    memcpy(seed + 1, &number, sizeof number);
    rng_seed(rng, seed);
}

static bool is_cut_off(const struct fleet_node *node) {
    return node->fleet->now_ms < node->cut_off_until_ms;
}

/* Takes the parcel. Most keep their order. */
static void post(struct fleet_node *node, struct parcel_of_nats **list,
                 struct parcel_of_nats *parcel) {
    struct fleet *fleet = node->fleet;
    bool is_upset = rng_below(&fleet->rng, 1000) < fleet->upsets_a_thousand;
    bool is_unheard = fleet->now_ms < node->unheard_until_ms &&
                      (strstr(parcel->subject, DIRECTORY_SUBJECTS "node.") ||
                       strcmp(parcel->stream, DIRECTORY_STREAM) == 0);
    bool is_missed = node->missed_subject && strstr(parcel->subject, node->missed_subject) &&
                     strstr(parcel->data, node->missed_text);
    if (is_cut_off(node) || is_unheard || is_missed || (is_upset && rng_below(&fleet->rng, 2))) {
        free(parcel);
        return;
    }
    parcel->due_ms = fleet->now_ms + (is_upset ? rng_below(&fleet->rng, VERY_LATE_MS) : 0);
    while (*list && (*list)->due_ms <= parcel->due_ms)
        list = &(*list)->next;
    parcel->next = *list;
    *list = parcel;
}

static struct parcel_of_nats *take_due(const struct fleet *fleet, struct parcel_of_nats **list) {
    struct parcel_of_nats *parcel = *list;
    if (!parcel || parcel->due_ms > fleet->now_ms)
        return NULL;
    *list = parcel->next;
    return parcel;
}

static void route(void *context, const char *to, const struct nats_message *message) {
    struct fleet *fleet = context;
    for (struct fleet_node *node = fleet->nodes; node < fleet->nodes + FLEET_NODES; node++)
        if (node->cluster && (!to || strncmp(to, node->inbox, strlen(node->inbox)) == 0))
            post(node, &node->incoming, parcel_copy(message));
}

static void send_to_nats(void *self, const struct nats_message *message) {
    assert_true(message->length <= NATS_PAYLOAD_BYTES);
    struct parcel_of_nats **end = &((struct fleet_node *)self)->unflushed;
    while (*end)
        end = &(*end)->next;
    *end = parcel_copy(message);
}

static void flush_to_nats(void *self) {
    struct fleet_node *node = self;
    for (struct parcel_of_nats *parcel; (parcel = take_due(node->fleet, &node->unflushed));)
        post(node, &node->outgoing, parcel);
}

static struct nats_message message_of(const struct parcel_of_nats *parcel) {
    return (struct nats_message){.subject = parcel->subject,
                                 .reply = parcel->reply[0] ? parcel->reply : NULL,
                                 .data = parcel->data,
                                 .length = parcel->length,
                                 .stream = parcel->stream[0] ? parcel->stream : NULL,
                                 .sequence = parcel->sequence};
}

static void deliver(void *self, void (*take)(void *context, const struct nats_message *message),
                    void *context) {
    struct fleet_node *node = self;
    for (struct parcel_of_nats *parcel; (parcel = take_due(node->fleet, &node->incoming));) {
        struct nats_message message = message_of(parcel);
        take(context, &message);
        free(parcel);
    }
}

static bool is_connected(void *node) {
    return !is_cut_off(node);
}

static struct fleet_socket *find_socket(struct fleet_node *node, socket_id id) {
    for (int i = 0; i < FLEET_SOCKETS; i++)
        if (node->fleet->sockets[i].node == node && node->fleet->sockets[i].id == id)
            return &node->fleet->sockets[i];
    return NULL;
}

static void send_to_socket(void *node, socket_id id, const char *text, size_t length) {
    struct fleet_socket *socket = find_socket(node, id);
    if (socket && !socket->is_closing)
        assert_int_equal(json_array_append_new(socket->inbox, json_loadb(text, length, 0, NULL)),
                         0);
}

static void close_socket(void *node, socket_id id, enum close_code code, const char *reason) {
    (void)code, (void)reason;
    struct fleet_socket *socket = find_socket(node, id);
    if (socket)
        socket->is_closing = true;
}

static bool submit_job(void *self, enum job_lane lane, struct payer payer, struct job *job) {
    (void)lane, (void)payer;
    struct fleet_node *node = self;
    if (node->job_count == FLEET_JOBS)
        return false;
    node->jobs[node->job_count++] = job;
    return true;
}

static void end_jobs(struct fleet_node *node, bool run) {
    while (node->job_count > 0) {
        struct job *job = node->jobs[--node->job_count];
        if (run)
            job->run(job, NULL);
        job->done(job, run);
    }
}

static int64_t steady_ms(void *fleet) {
    return ((const struct fleet *)fleet)->now_ms;
}

static int64_t unix_ms(void *fleet) {
    return EPOCH_MS + steady_ms(fleet);
}

static int64_t fine_ns(void *fleet) {
    return steady_ms(fleet) * 1000000;
}

static void start_node(struct fleet_node *node) {
    struct cluster *cluster = node->cluster = node_create(&(struct cluster_settings){0});
    text_copy(cluster->id, sizeof cluster->id, "simulated");
    cluster->joined_at_position = ledger_position_get(node->store.context.db);
    cluster->least_log_growth = SMALL_LOG_BYTES;
    cluster->transport =
        (struct transport){node, send_to_nats, flush_to_nats, deliver, is_connected};
    names_write_inbox(cluster->node, node->inbox);
    struct clock_port clock = {node->fleet, steady_ms, unix_ms, fine_ns};
    struct hub_settings settings = {.games = test_games(),
                                    .guests = true,
                                    .seat_hold_s = 600,
                                    .room_linger_s = FLEET_LINGER_S,
                                    .max_rooms = 100,
                                    .build = "test"};
    struct hub_ports ports = {.sockets = cluster_socket_port(cluster),
                              .store = cluster_store_port(cluster),
                              .jobs = {node, submit_job},
                              .clock = clock,
                              .lobby = cluster_lobby_port(cluster),
                              .cluster = cluster_hub_port(cluster)};
    uint8_t seed[RNG_SEED_SIZE];
    fill_seeded(seed, sizeof seed);
    node->hub = hub_create(&settings, &ports, seed);
    struct socket_port sockets = {.self = node, .send = send_to_socket, .close = close_socket};
    node_start(cluster, &(struct cluster_ports){stepped_store_port(&node->store), sockets, clock},
               node->hub);
}

/* What it has flushed is still on its way. */
void fleet_kill(struct fleet_node *node, int64_t down_ms) {
    if (!node->cluster)
        return;
    for (int i = 0; i < FLEET_SOCKETS; i++)
        if (node->fleet->sockets[i].node == node)
            fleet_disconnect(&node->fleet->sockets[i]);
    end_jobs(node, false);
    node_destroy(node->cluster);
    hub_destroy(node->hub);
    stepped_store_crash(&node->store);
    parcels_free(&node->unflushed);
    parcels_free(&node->incoming);
    node->cluster = NULL;
    node->frozen_until_ms = node->leaves_by_ms = 0;
    node->restarts_ms = node->fleet->now_ms + down_ms;
}

void fleet_stop(struct fleet_node *node, int64_t down_ms) {
    if (!fleet_node_runs(node))
        return;
    hub_stop(node->hub);
    cluster_begin_leaving(node->cluster);
    node->leaves_by_ms = node->fleet->now_ms + HANDOVER_MS;
    node->restarts_ms = node->fleet->now_ms + down_ms;
}

bool fleet_node_runs(const struct fleet_node *node) {
    return node->cluster && !node->leaves_by_ms && node->fleet->now_ms >= node->frozen_until_ms;
}

struct fleet *fleet_open(uint64_t seed) {
    static randombytes_implementation seeded = {.random = draw_seeded, .buf = fill_seeded};
    struct fleet *fleet = alloc_zeroed(1, sizeof *fleet);
    test_games();
    seed_rng(&fleet->rng, seed, 0);
    seed_rng(&sodium_rng, seed, 1);
    randombytes_set_implementation(&seeded);
    fleet->now_ms = 1000;
    fleet->jetstream = (struct jetstream){.send = route, .context = fleet};
    jetstream_open(&fleet->jetstream);
    for (int i = 0; i < FLEET_SOCKETS; i++)
        fleet->sockets[i].inbox = json_array();
    for (struct fleet_node *node = fleet->nodes; node < fleet->nodes + FLEET_NODES; node++) {
        node->fleet = fleet;
        stepped_store_open(&node->store);
    }
    return fleet;
}

void fleet_close(struct fleet *fleet) {
    for (struct fleet_node *node = fleet->nodes; node < fleet->nodes + FLEET_NODES; node++) {
        fleet_kill(node, 0);
        parcels_free(&node->outgoing);
        stepped_store_close(&node->store);
    }
    for (int i = 0; i < FLEET_SOCKETS; i++)
        json_decref(fleet->sockets[i].inbox);
    jetstream_close(&fleet->jetstream);
    free(fleet);
}

static void run_turn(struct fleet_node *node) {
    struct fleet *fleet = node->fleet;
    stepped_store_commit(&node->store);
    stepped_store_run_queries(&node->store);
    stepped_store_deliver(&node->store);
    end_jobs(node, true);
    cluster_begin_turn(node->cluster);
    hub_turn(node->hub);
    cluster_end_turn(node->cluster);
    stepped_store_flush(&node->store);
    assert_null(cluster_fault(node->cluster));
    for (int i = 0; i < FLEET_SOCKETS; i++)
        if (fleet->sockets[i].node == node && fleet->sockets[i].is_closing)
            fleet_disconnect(&fleet->sockets[i]);
    if (node->leaves_by_ms && (cluster_leave(node->cluster) || fleet->now_ms > node->leaves_by_ms))
        fleet_kill(node, node->restarts_ms - fleet->now_ms);
}

static void carry_to_nats(struct fleet_node *node) {
    struct fleet *fleet = node->fleet;
    for (struct parcel_of_nats *parcel; (parcel = take_due(fleet, &node->outgoing));) {
        if (strncmp(parcel->subject, PROCESS_SUBJECTS, strlen(PROCESS_SUBJECTS)) != 0) {
            jetstream_take(&fleet->jetstream, parcel);
            continue;
        }
        struct nats_message message = message_of(parcel);
        route(fleet, parcel->subject, &message);
        free(parcel);
    }
}

/* Each part misses some rounds, so that they meet in every order. */
void fleet_tick(struct fleet *fleet) {
    fleet->now_ms += FLEET_TICK_MS;
    for (int round = 0; round < ROUNDS_A_TICK; round++) {
        for (struct fleet_node *node = fleet->nodes; node < fleet->nodes + FLEET_NODES; node++) {
            if (!node->cluster && fleet->now_ms >= node->restarts_ms)
                start_node(node);
            if (node->cluster && fleet->now_ms >= node->frozen_until_ms &&
                rng_below(&fleet->rng, 4))
                run_turn(node);
            if (rng_below(&fleet->rng, 4))
                carry_to_nats(node);
        }
        if (rng_below(&fleet->rng, 3))
            jetstream_apply(&fleet->jetstream);
    }
}

void fleet_connect(struct fleet_socket *socket, struct fleet_node *node) {
    struct socket_handlers handlers = cluster_socket_handlers(node->cluster);
    fleet_disconnect(socket);
    socket->node = node;
    socket->id = ++node->fleet->last_socket;
    socket->client = handlers.connect(handlers.self, socket->id, "127.0.0.1",
                                      (struct socket_credentials){"", "", 0});
}

void fleet_disconnect(struct fleet_socket *socket) {
    if (socket->node)
        cluster_socket_handlers(socket->node->cluster).disconnect(socket->client);
    socket->node = NULL;
    socket->is_closing = false;
}

void fleet_send(struct fleet_socket *socket, json_t *message) {
    char *text = json_dumps(message, JSON_COMPACT);
    cluster_socket_handlers(socket->node->cluster).receive(socket->client, text, strlen(text));
    free(text);
    json_decref(message);
}
