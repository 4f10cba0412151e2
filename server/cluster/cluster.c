/* A node on a real NATS. */
#include "base/json_write.h"
#include "cluster/ledger/enrolment.h"
#include "cluster/nats/threads.h"
#include "cluster/node_life.h"
#include "cluster/trimmer.h"

struct cluster *cluster_join(const struct cluster_settings *settings, struct refusal *why) {
    struct cluster *cluster = node_create(settings);
    struct nats_connection connection;
    if (!nats_connection_open(&connection, settings, why) ||
        !enrolment_run(cluster, &connection, why)) {
        nats_connection_close(&connection);
        cluster_destroy(cluster);
        return NULL;
    }
    cluster->threads = nats_threads_start(connection, cluster->node, &cluster->settings);
    cluster->transport = nats_threads_transport(cluster->threads);
    return cluster;
}

void cluster_start(struct cluster *cluster, const struct cluster_ports *ports, struct hub *hub) {
    node_start(cluster, ports, hub);
    cluster->trimmer = trimmer_create(cluster);
}

void cluster_stop(struct cluster *cluster) {
    nats_threads_stop(cluster->threads);
}

bool cluster_is_slow_to_destroy(const struct cluster *cluster) {
    return !cluster->has_left || trimmer_is_busy(cluster->trimmer);
}

void cluster_destroy(struct cluster *cluster) {
    if (cluster->trimmer)
        trimmer_destroy(cluster->trimmer);
    if (cluster->threads)
        nats_threads_destroy(cluster->threads);
    node_destroy(cluster);
    nats_connection_end_library();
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
    nats_connection_end_library();
    return published;
}
