/* The ledger's first record founds the cluster, and says whether the founder brought data: that
 * then comes as a snapshot. */
#include "cluster/ledger/enrolment.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "base/log.h"
#include "cluster/ledger/snapshot.h"
#include "store/replica.h"

#include <stdlib.h>
#include <unistd.h>

enum { ENROL_TRIES = 6, SNAPSHOT_WAIT_TRIES = 120, PAUSE_MS = 250 };

struct founding {
    char founder[ID_SIZE];
    bool with_data;
};

/* If several nodes try at once, the first record in the ledger wins; the others hold no writes. */
static bool try_to_found(struct cluster *cluster, struct nats_connection *connection,
                         bool with_data, struct refusal *why) {
    struct buffer record = {0};
    json_write_object(&record, NULL);
    json_write_text(&record, "founder", cluster->node);
    json_write_bool(&record, "with_data", with_data);
    json_end_object(&record);
    natsStatus status = js_Publish(NULL, connection->jetstream, LEDGER_SUBJECT, record.data,
                                   (int)record.length, NULL, NULL);
    buffer_free(&record);
    return status == NATS_OK || nats_connection_refuse("write to the ledger", status, why);
}

static bool read_founding(struct nats_connection *connection, struct founding *founding,
                          struct refusal *why) {
    natsMsg *message = NULL;
    natsStatus status = js_GetMsg(&message, connection->jetstream, LEDGER_STREAM, 1, NULL, NULL);
    *founding = (struct founding){.with_data = true};
    if (status != NATS_OK)
        return status == NATS_NOT_FOUND || nats_connection_refuse("read the ledger", status, why);
    json_t *record =
        json_loadb(natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message), 0, NULL);
    text_copy(founding->founder, sizeof founding->founder, json_text_at(record, "founder"));
    founding->with_data = json_bool_at(record, "with_data");
    json_decref(record);
    natsMsg_Destroy(message);
    return true;
}

static bool load_snapshot(struct cluster *cluster, struct nats_connection *connection,
                          struct replica *replica, struct refusal *why) {
    struct snapshot_manifest manifest = {0};
    for (int tries = 0; tries < SNAPSHOT_WAIT_TRIES && !manifest.position; tries++) {
        if (!snapshot_find(connection, &manifest, why))
            return false;
        nats_Sleep(manifest.position ? 0 : PAUSE_MS);
    }
    if (!manifest.position)
        return refuse(
            why, "cluster_failing", "cluster",
            "the node that founded this cluster has not stored its data yet; start it first");
    log_info("filling the data folder from the cluster's snapshot");
    char *path = snapshot_path(cluster->settings.folder);
    bool loaded =
        snapshot_download(connection, &manifest, path, why) && replica_replace(replica, path, why);
    unlink(path);
    free(path);
    return loaded;
}

static bool share_founding_data(struct cluster *cluster, struct nats_connection *connection,
                                struct refusal *why) {
    struct snapshot_manifest manifest;
    return snapshot_find(connection, &manifest, why) &&
           (manifest.position ||
            snapshot_upload(connection, cluster->settings.folder, NULL, &manifest, why));
}

static bool enrol(struct cluster *cluster, struct nats_connection *connection,
                  struct replica *replica, struct refusal *why) {
    struct ledger_extent ledger;
    struct founding founding;
    struct replica_status status = replica_status(replica);
    if (!nats_connection_measure_ledger(connection, &ledger, why))
        return false;
    memcpy(cluster->id, ledger.cluster, sizeof cluster->id);
    cluster->replicas = ledger.replicas;
    if (ledger.last == 0 && !try_to_found(cluster, connection, status.has_data, why))
        return false;
    if (!read_founding(connection, &founding, why))
        return false;

    if (strcmp(status.cluster, cluster->id) == 0) {
        if (status.position > ledger.last)
            return refuse(
                why, "cluster_failing", "data",
                "%s is ahead of the cluster, so NATS has lost records; found a new cluster "
                "from it on an empty JetStream",
                cluster->settings.folder);
        if (status.position + 1 < ledger.first)
            return load_snapshot(cluster, connection, replica, why);
        return !founding.with_data || share_founding_data(cluster, connection, why);
    }
    if (node_is(cluster, founding.founder))
        return replica_enrol(replica, cluster->id, why) &&
               (!founding.with_data || share_founding_data(cluster, connection, why));
    if (status.has_data)
        return refuse(
            why, "cluster_failing", "data",
            "%s holds data that is not this cluster's; give this node an empty folder, or "
            "start it first on an empty JetStream",
            cluster->settings.folder);
    return founding.with_data ? load_snapshot(cluster, connection, replica, why)
                              : replica_enrol(replica, cluster->id, why);
}

/* A stream that has just been made, or has lost its leader, answers nothing for a few seconds. */
static bool enrol_patiently(struct cluster *cluster, struct nats_connection *connection,
                            struct replica *replica, struct refusal *why) {
    for (int tries = 1; !enrol(cluster, connection, replica, why); tries++) {
        if (tries == ENROL_TRIES || strcmp(why->code, "nats_failing") != 0)
            return false;
        nats_Sleep(PAUSE_MS);
    }
    return true;
}

bool enrolment_run(struct cluster *cluster, struct nats_connection *connection,
                   struct refusal *why) {
    struct replica *replica = replica_open(cluster->settings.folder, why);
    bool enrolled = replica && nats_connection_make_streams(connection, why) &&
                    enrol_patiently(cluster, connection, replica, why);
    if (enrolled)
        cluster->joined_at_position = replica_status(replica).position;
    replica_close(replica);
    return enrolled;
}
