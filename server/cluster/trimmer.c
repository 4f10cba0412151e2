#include "cluster/trimmer.h"

#include "base/alloc.h"
#include "base/log.h"
#include "cluster/directory/directory.h"
#include "cluster/ledger/ledger.h"
#include "cluster/ledger/snapshot.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { LOOK_EVERY_MS = 1000, PAUSE_AFTER_FAILURE_MS = 60000, DAY_S = 86400 };
/* Nodes that start together are not all heard of at once, and a cut would leave the late ones
 * behind. */
enum { DAILY_AFTER_START_S = 30 };

struct trimmer {
    struct cluster *cluster;
    struct timer look;
    pthread_t thread;
    bool is_started;
    atomic_bool is_running, stopping;

    /* Only the thread touches these while it runs. */
    uint64_t position, least_position, cut_at;
    int64_t now_s, started_s;
    struct snapshot_manifest manifest;
    bool failed;
};

static bool needs_snapshot(const struct trimmer *trimmer) {
    const struct snapshot_manifest *last = &trimmer->manifest;
    return trimmer->position >=
               last->position + (uint64_t)trimmer->cluster->settings.snapshot_records ||
           (trimmer->position > last->position && trimmer->now_s - last->taken_at_s > DAY_S &&
            trimmer->now_s - trimmer->started_s > DAILY_AFTER_START_S);
}

static uint64_t cuttable(const struct trimmer *trimmer) {
    return trimmer->least_position < trimmer->manifest.position ? trimmer->least_position
                                                                : trimmer->manifest.position;
}

static bool trim(struct trimmer *trimmer, struct nats_connection *connection, struct refusal *why) {
    struct cluster *cluster = trimmer->cluster;
    if (!snapshot_find(connection, &trimmer->manifest, why))
        return false;
    if (needs_snapshot(trimmer)) {
        struct snapshot_manifest taken;
        if (!snapshot_upload(connection, cluster->settings.folder, &trimmer->stopping, &taken, why))
            return false;
        trimmer->manifest = taken;
        log_info("stored a snapshot at record %" PRIu64 " of the ledger", taken.position);
    }
    if (!snapshot_cut_ledger(connection, cuttable(trimmer), why))
        return false;
    trimmer->cut_at = cuttable(trimmer);
    return true;
}

static void *run(void *context) {
    struct trimmer *trimmer = context;
    struct refusal why;
    struct nats_connection connection;
    trimmer->failed = !nats_connection_try(&connection, &trimmer->cluster->settings, &why) ||
                      !trim(trimmer, &connection, &why);
    nats_connection_close(&connection);
    if (trimmer->failed && !trimmer->stopping)
        log_warning("%s", why.message);
    trimmer->is_running = false;
    return NULL;
}

static void look(struct timer *timer) {
    struct trimmer *trimmer = CONTAINER_OF(timer, struct trimmer, look);
    struct cluster *cluster = trimmer->cluster;
    node_set_timer(cluster, timer, LOOK_EVERY_MS, look);
    if (trimmer->is_running)
        return;
    if (trimmer->is_started) {
        pthread_join(trimmer->thread, NULL);
        trimmer->is_started = false;
        if (trimmer->failed)
            node_set_timer(cluster, timer, PAUSE_AFTER_FAILURE_MS, look);
        return;
    }
    trimmer->position = ledger_position(cluster->ledger);
    trimmer->least_position = directory_least_position(cluster->directory);
    trimmer->now_s = node_unix_ms(cluster) / 1000;
    if (cluster->failing || cluster->leaving || !directory_has_checked(cluster->directory, 1) ||
        !node_is(cluster, directory_choose(cluster->directory, "snapshot")) ||
        !(needs_snapshot(trimmer) || cuttable(trimmer) > trimmer->cut_at))
        return;
    trimmer->is_running = true;
    trimmer->is_started = pthread_create(&trimmer->thread, NULL, run, trimmer) == 0;
    if (!trimmer->is_started)
        trimmer->is_running = false;
}

struct trimmer *trimmer_create(struct cluster *cluster) {
    struct trimmer *trimmer = alloc_zeroed(1, sizeof *trimmer);
    trimmer->cluster = cluster;
    trimmer->started_s = node_unix_ms(cluster) / 1000;
    char *unfinished = snapshot_path(cluster->settings.folder);
    unlink(unfinished);
    free(unfinished);
    node_set_timer(cluster, &trimmer->look, LOOK_EVERY_MS, look);
    return trimmer;
}

bool trimmer_is_busy(const struct trimmer *trimmer) {
    return trimmer->is_running;
}

void trimmer_destroy(struct trimmer *trimmer) {
    trimmer->stopping = true;
    if (trimmer->is_started)
        pthread_join(trimmer->thread, NULL);
    timers_cancel(&trimmer->cluster->timers, &trimmer->look);
    free(trimmer);
}
