/* Three nodes with the real cluster, hub and SQLite, on a fake NATS and a fake clock. A seed
 * decides what is late or lost. */
#ifndef TESTS_NODES_FLEET_H
#define TESTS_NODES_FLEET_H

#include "cluster/node_life.h"
#include "nodes/jetstream.h"
#include "store/stepped_store.h"

enum { FLEET_NODES = 3, FLEET_SOCKETS = 16, FLEET_JOBS = 16, FLEET_TICK_MS = 20 };
enum { FLEET_LINGER_S = 3 };

struct fleet_node {
    struct fleet *fleet;
    struct stepped_store store;
    struct cluster *cluster; /* NULL while it is down. */
    struct hub *hub;
    char inbox[SUBJECT_SIZE];
    struct job *jobs[FLEET_JOBS];
    int job_count;
    struct parcel_of_nats *unflushed, *outgoing, *incoming;
    int64_t frozen_until_ms, cut_off_until_ms, restarts_ms, leaves_by_ms;
    int64_t unheard_until_ms; /* It plays on, but its heartbeats are lost, and the verdict on it. */
    /* Its messages are lost if their subject and their data have these; the first may be NULL. */
    const char *missed_subject;
    char missed_text[SUBJECT_SIZE];
};

struct fleet_socket {
    struct fleet_node *node; /* NULL while it is not connected. */
    void *client;
    socket_id id;
    json_t *inbox;
    bool is_closing;
};

struct fleet {
    struct rng rng;
    int64_t now_ms;
    struct jetstream jetstream;
    struct fleet_node nodes[FLEET_NODES];
    struct fleet_socket sockets[FLEET_SOCKETS];
    socket_id last_socket;
    uint32_t upsets_a_thousand; /* Of the messages: half are lost, and the rest are very late. */
};

struct fleet *fleet_open(uint64_t seed);
void fleet_close(struct fleet *fleet);
void fleet_tick(struct fleet *fleet);

/* Each starts again after `down_ms`. */
void fleet_kill(struct fleet_node *node, int64_t down_ms);
void fleet_stop(struct fleet_node *node, int64_t down_ms);
bool fleet_node_runs(const struct fleet_node *node);

void fleet_connect(struct fleet_socket *socket, struct fleet_node *node);
void fleet_disconnect(struct fleet_socket *socket);
/* Takes the message. */
void fleet_send(struct fleet_socket *socket, json_t *message);

#endif
