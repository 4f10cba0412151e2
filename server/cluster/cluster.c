/* A node's life in the cluster, and its part of each turn of the loop. */
#include "base/alloc.h"
#include "base/json_write.h"
#include "base/log.h"
#include "cluster/directory.h"
#include "cluster/enrolment.h"
#include "cluster/gateway.h"
#include "cluster/ledger.h"
#include "cluster/remote_clients.h"
#include "cluster/takeover.h"
#include "cluster/trimmer.h"

#include <sodium.h>
#include <stdlib.h>

/* JetStream takes a few seconds to elect a leader, which is not reported as a failure. */
enum { FAILING_AFTER_MS = 6000, FAILING_UNCONNECTED_AFTER_MS = 1500, STALL_MS = 2000 };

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

struct cluster *cluster_join(const struct cluster_settings *settings, struct refusal *why) {
    struct cluster *cluster = alloc_zeroed(1, sizeof *cluster);
    cluster->settings = *settings;
    choose_id(cluster->node, 0);
    if (nats_connection_open(&cluster->connection, settings, why) && enrolment_run(cluster, why))
        return cluster;
    cluster_destroy(cluster);
    return NULL;
}

static void read_clock(struct cluster *cluster) {
    cluster->now_ms = cluster->ports.clock.steady_ms(cluster->ports.clock.self);
}

static void create_room_parts(struct cluster *cluster) {
    cluster->rooms = owned_rooms_create(cluster);
    cluster->channels = channels_create(cluster);
    cluster->remote_clients = remote_clients_create(cluster);
}

static void destroy_room_parts(struct cluster *cluster) {
    owned_rooms_destroy(cluster->rooms);
    cluster->rooms = NULL;
    hub_abandon_rooms(cluster->hub);
    remote_clients_destroy(cluster->remote_clients);
    channels_destroy(cluster->channels);
}

void cluster_start(struct cluster *cluster, const struct cluster_ports *ports, struct hub *hub) {
    cluster->ports = *ports;
    cluster->hub = hub;
    read_clock(cluster);
    cluster->link = link_open(&cluster->connection, cluster->node, &cluster->settings,
                              &cluster->timers, &cluster->now_ms);
    cluster->ledger = ledger_create(cluster);
    cluster->directory = directory_create(cluster);
    cluster->gateway = gateway_create(cluster);
    cluster->trimmer = trimmer_create(cluster);
    create_room_parts(cluster);
    log_info("joined the cluster as node %s", cluster->node);
}

void cluster_stop(struct cluster *cluster) {
    link_stop(cluster->link);
}

bool cluster_is_slow_to_destroy(const struct cluster *cluster) {
    return !cluster->has_left || trimmer_is_busy(cluster->trimmer);
}

void cluster_destroy(struct cluster *cluster) {
    if (cluster->hub) {
        trimmer_destroy(cluster->trimmer);
        destroy_room_parts(cluster);
        gateway_destroy(cluster->gateway);
        directory_destroy(cluster->directory);
        ledger_destroy(cluster->ledger);
        pending_write_release(cluster->after_stall);
        link_close(cluster->link);
    }
    timers_free(&cluster->timers);
    nats_connection_close(&cluster->connection);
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

static void take_seen(void *self, const char *stream, uint64_t sequence, const char *data,
                      size_t length) {
    struct cluster *cluster = self;
    if (strcmp(stream, LEDGER_STREAM) == 0)
        ledger_see(cluster->ledger, sequence, data, length);
    else if (strcmp(stream, DIRECTORY_STREAM) == 0)
        directory_see(cluster->directory, sequence, data, length);
}

static void take_relayed(void *self, const char *data, size_t length) {
    channels_receive(((struct cluster *)self)->channels, data, length);
}

void cluster_begin_turn(struct cluster *cluster) {
    cluster->has_work = false;
    notice_stall(cluster);
    link_deliver(cluster->link, &(struct link_handlers){cluster, take_seen, take_relayed});
    while (timers_fire_next(&cluster->timers, cluster->now_ms))
        continue;
    if (cluster->fenced && !cluster->leaving)
        begin_afresh(cluster);
    if (cluster->after_stall && directory_has_checked(cluster->directory, cluster->stall_check)) {
        pending_write_release(cluster->after_stall);
        cluster->after_stall = NULL;
    }
    directory_mourn(cluster->directory);
    takeover_give_answers(cluster->rooms);
    gateway_run(cluster->gateway);
    bool was_failing = cluster->failing;
    judge_health(cluster);
    cluster->has_work |= was_failing && !cluster->failing;
}

int64_t cluster_end_turn(struct cluster *cluster) {
    owned_rooms_flush(cluster->rooms);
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

bool cluster_publish_write(const struct cluster_settings *settings, const char *operation,
                           const json_t *arguments, struct refusal *why) {
    struct nats_connection connection;
    bool published = nats_connection_open(&connection, settings, why);
    if (published) {
        struct buffer record = {0};
        buffer_append_text(&record, "{\"writes\":[[");
        json_write_text(&record, NULL, operation);
        json_write_value(&record, NULL, arguments);
        buffer_append_text(&record, "]]}");
        natsStatus status = js_Publish(NULL, connection.jetstream, LEDGER_SUBJECT, record.data,
                                       (int)record.length, NULL, NULL);
        published = status == NATS_OK ||
                    nats_connection_refuse("write to the cluster's ledger", status, why);
        buffer_free(&record);
    }
    nats_connection_close(&connection);
    return published;
}
