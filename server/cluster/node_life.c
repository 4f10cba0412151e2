/* A node's life in the cluster, and its part of each turn of the loop. */
#include "cluster/node_life.h"

#include "base/alloc.h"
#include "base/log.h"
#include "cluster/directory/directory.h"
#include "cluster/directory/listings.h"
#include "cluster/ledger/ledger.h"
#include "cluster/relay/gateway.h"
#include "cluster/relay/remote_clients.h"
#include "cluster/rooms/dead_logs.h"
#include "cluster/rooms/drafts.h"
#include "cluster/rooms/filings.h"
#include "cluster/rooms/subject_writer.h"
#include "cluster/rooms/sweeper.h"
#include "cluster/rooms/takeover.h"

#include <sodium.h>
#include <stdlib.h>

/* JetStream takes a few seconds to elect a leader, which is not reported as a failure. */
enum { FAILING_AFTER_MS = 6000, FAILING_UNCONNECTED_AFTER_MS = 1500, STALL_MS = 2000 };
enum { LEAST_LOG_GROWTH_BYTES = 1 << 20 };

/* Changes the id from character `from` on. */
static void choose_id(char id[ID_SIZE], size_t from) {
    uint8_t seed[RNG_SEED_SIZE];
    struct rng rng;
    char fresh[ID_SIZE];
    randombytes_buf(seed, sizeof seed);
    rng_seed(&rng, seed);
    id_generate(&rng, fresh);
    memcpy(id + from, fresh + from, ID_SIZE - from);
}

struct cluster *node_create(const struct cluster_settings *settings) {
    struct cluster *cluster = alloc_zeroed(1, sizeof *cluster);
    cluster->settings = *settings;
    cluster->least_log_growth = LEAST_LOG_GROWTH_BYTES;
    choose_id(cluster->node, 0);
    return cluster;
}

static void read_clock(struct cluster *cluster) {
    cluster->now_ms = cluster->ports.clock.steady_ms(cluster->ports.clock.self);
}

static void create_room_parts(struct cluster *cluster) {
    struct owned_rooms *rooms = cluster->rooms = owned_rooms_create(cluster);
    rooms->drafts = drafts_create(rooms);
    rooms->filings = filings_create(rooms);
    rooms->dead_logs = dead_logs_create(cluster);
    rooms->takeovers = takeovers_create(rooms);
    cluster->sweeper = sweeper_create(rooms);
    cluster->channels = channels_create(cluster);
    cluster->remote_clients = remote_clients_create(cluster);
}

static void destroy_room_parts(struct cluster *cluster) {
    struct owned_rooms *rooms = cluster->rooms;
    sweeper_destroy(cluster->sweeper);
    takeovers_destroy(rooms->takeovers);
    dead_logs_destroy(rooms->dead_logs);
    filings_destroy(rooms->filings);
    drafts_destroy(rooms->drafts);
    owned_rooms_destroy(rooms);
    cluster->rooms = NULL;
    hub_abandon_rooms(cluster->hub);
    remote_clients_destroy(cluster->remote_clients);
    channels_destroy(cluster->channels);
}

static void take_seen(void *self, const char *stream, uint64_t sequence, const char *data,
                      size_t length) {
    struct cluster *cluster = self;
    if (strcmp(stream, LEDGER_STREAM) == 0)
        ledger_see(cluster->ledger, sequence, data, length);
    else if (strcmp(stream, DIRECTORY_STREAM) == 0)
        directory_see(cluster->directory, sequence, data, length);
}

static void take_frame(struct cluster *cluster, const char *node, const struct frame *frame) {
    if (frame->kind == FRAME_WRONG_CODE)
        hub_count_wrong_code(cluster->hub, frame->leg);
    else if (frame->kind <= FRAME_CLOSE_ROOM)
        remote_clients_take(cluster->remote_clients, node, frame);
    else
        gateway_take_relayed(cluster->gateway, frame);
}

static void take_relayed(void *self, const char *data, size_t length) {
    channels_receive(((struct cluster *)self)->channels, data, length, take_frame);
}

static void take_listing(struct cluster *cluster, const json_t *value) {
    listings_take(cluster->listings, value);
}

void node_start(struct cluster *cluster, const struct cluster_ports *ports, struct hub *hub) {
    cluster->ports = *ports;
    cluster->hub = hub;
    read_clock(cluster);
    cluster->link = link_open(cluster->transport, cluster->node,
                              (struct link_handlers){cluster, take_seen, take_relayed},
                              &cluster->timers, &cluster->now_ms);
    cluster->ledger = ledger_create(cluster);
    cluster->directory = directory_create(cluster, take_listing);
    cluster->listings = listings_create(cluster);
    cluster->gateway = gateway_create(cluster);
    create_room_parts(cluster);
    log_info("joined the cluster as node %s", cluster->node);
}

void node_destroy(struct cluster *cluster) {
    if (cluster->hub) {
        destroy_room_parts(cluster);
        gateway_destroy(cluster->gateway);
        listings_destroy(cluster->listings);
        directory_destroy(cluster->directory);
        ledger_destroy(cluster->ledger);
        pending_write_release(cluster->after_stall);
        link_close(cluster->link);
    }
    timers_free(&cluster->timers);
    free(cluster);
}

/* Other nodes have taken over this node's rooms, so its own copies are out of date. */
static void begin_afresh(struct cluster *cluster) {
    log_warning("the cluster gave this node up for dead; it drops its rooms and begins afresh");
    cluster->fenced = false;
    gateway_close_all(cluster->gateway, "the server was out of touch");
    destroy_room_parts(cluster);
    directory_resign(cluster->directory);
    choose_id(cluster->node, PROCESS_ID_LENGTH);
    directory_enlist(cluster->directory);
    log_info("joined the cluster as node %s", cluster->node);
    create_room_parts(cluster);
}

/* After the process was frozen, no client is sent anything until it is known whether this node
 * still owns its rooms. */
static void notice_stall(struct cluster *cluster) {
    int64_t before_ms = cluster->now_ms;
    read_clock(cluster);
    if (cluster->now_ms - before_ms > STALL_MS) {
        if (!cluster->after_stall)
            cluster->after_stall = pending_writes_add(&cluster->pending_writes, cluster->now_ms);
        cluster->stall_check = directory_check(cluster->directory);
    }
}

static void judge_health(struct cluster *cluster) {
    const struct store_port *local = &cluster->ports.local;
    int64_t patience_ms =
        link_is_connected(cluster->link) ? FAILING_AFTER_MS : FAILING_UNCONNECTED_AFTER_MS;
    const struct pending_write *oldest = cluster->pending_writes.oldest;
    bool out_of_touch = directory_silence_ms(cluster->directory) > patience_ms ||
                        (oldest && cluster->now_ms - oldest->since_ms > patience_ms);
    if (out_of_touch && !cluster->out_of_touch)
        log_error("NATS does not answer; nothing is confirmed until it does");
    else if (!out_of_touch && cluster->out_of_touch)
        log_info("NATS answers again");
    cluster->out_of_touch = out_of_touch;
    cluster->failing = out_of_touch || local->failing(local->self);
}

static void mourn(struct cluster *cluster, const char *node, void *context) {
    (void)context;
    channels_drop(cluster->channels, node);
    remote_clients_drop_node(cluster->remote_clients, node);
    gateway_reroute(cluster->gateway, node);
    sweeper_note_death(cluster->sweeper);
}

static void note_old_nodes_stopped(void *cluster, uint64_t id, const json_t *answer) {
    (void)id, (void)answer;
    ((struct cluster *)cluster)->old_nodes = OLD_NODES_STOPPED;
}

/* A node of release 0.1.0 would take a room that is in a log for an empty one, and end it. So none
 * goes there while such a node runs; and after this write, none can start. */
static void prepare_log(struct cluster *cluster) {
    if (cluster->old_nodes == OLD_NODES_MAY_RUN) {
        if (directory_may_have_old_nodes(cluster->directory))
            return;
        cluster->old_nodes = OLD_NODES_BEING_STOPPED;
        ledger_write(cluster->ledger, "require_logs", json_object(),
                     (struct store_reply){note_old_nodes_stopped, cluster, 0}, NULL);
    }
    own_log_create(&cluster->rooms->log);
}

void cluster_begin_turn(struct cluster *cluster) {
    cluster->has_work = false;
    notice_stall(cluster);
    link_deliver(cluster->link);
    while (timers_fire_next(&cluster->timers, cluster->now_ms))
        continue;
    if (cluster->fenced && !cluster->leaving)
        begin_afresh(cluster);
    if (cluster->after_stall && directory_has_checked(cluster->directory, cluster->stall_check)) {
        pending_write_release(cluster->after_stall);
        cluster->after_stall = NULL;
    }
    directory_mourn(cluster->directory, mourn);
    prepare_log(cluster);
    takeovers_run(cluster->rooms->takeovers);
    sweeper_run(cluster->sweeper);
    gateway_run(cluster->gateway);
    bool was_failing = cluster->failing;
    judge_health(cluster);
    cluster->has_work |= was_failing && !cluster->failing;
}

int64_t cluster_end_turn(struct cluster *cluster) {
    struct owned_rooms *rooms = cluster->rooms;
    filings_run(rooms->filings);
    drafts_run(rooms->drafts);
    own_log_flush(&rooms->log);
    subjects_flush(rooms);
    ledger_end_turn(cluster->ledger);
    directory_end_turn(cluster->directory);
    channels_flush(cluster->channels);
    link_flush(cluster->link);
    return cluster->has_work ? cluster->now_ms : timers_next_due_ms(&cluster->timers);
}

const struct refusal *cluster_fault(const struct cluster *cluster) {
    return cluster->faulted ? &cluster->fault : NULL;
}

void cluster_begin_leaving(struct cluster *cluster) {
    cluster->leaving = true;
}

bool cluster_leave(struct cluster *cluster) {
    if (cluster->pending_writes.oldest || !channels_are_idle(cluster->channels))
        return false;
    directory_resign(cluster->directory);
    cluster->has_left = directory_is_stored(cluster->directory);
    return cluster->has_left;
}
