/* A whole server but for its I/O: the real hub, conductor and store, on fake time, workers and
 * sockets. Its parts run in any order that threads could give them. */
#ifndef TESTS_EVENTS_VENUE_H
#define TESTS_EVENTS_VENUE_H

#include "events/conductor.h"
#include "store/stepped_store.h"

enum { VENUE_MAX_JOBS = 64, VENUE_MAX_SOCKETS = 64 };

struct venue_socket {
    socket_id id;
    struct client *client; /* NULL while it is not connected. */
    bool closing;
    json_t *inbox; /* The messages that have come, and were not yet taken out. */
};

struct venue {
    struct rng *rng;
    struct stepped_store store;
    struct hub *hub;
    struct conductor *conductor;
    struct job *jobs[VENUE_MAX_JOBS];
    int job_count;
    struct venue_socket sockets[VENUE_MAX_SOCKETS];
    socket_id last_socket;
    int64_t now_ms, due_ms;
    int crashes;
};

struct venue *venue_open(struct rng *rng);
void venue_close(struct venue *venue);
int64_t venue_unix_ms(const struct venue *venue);

void venue_connect(struct venue *venue, struct venue_socket *socket);
void venue_disconnect(struct venue_socket *socket);
/* Takes the message. */
void venue_send(struct venue_socket *socket, json_t *message);

/* A turn of the loop, and then one piece of what waits: a commit, the queries, their answers or a
 * job. False if nothing was left to do without time passing. */
bool venue_step(struct venue *venue);
/* kill -9, and a start after `down_ms`. */
void venue_crash(struct venue *venue, int64_t down_ms);
/* What SIGTERM does before the process ends; venue_crash is the rest. */
void venue_wind_up(struct venue *venue);

#endif
