/* The SQLite database behind the store port: one writer thread that commits in groups, and
 * read-only connections for queries, all off the loop.
 */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "base/ports.h"
#include "base/refusal.h"

struct store_settings {
    const char *folder;
    bool sync_full;       /* synchronous=FULL: a commit also survives a power cut. */
    bool in_cluster;      /* If false, the folder forgets that it was a cluster's. */
    int keep_replay_days; /* Of matches that no leaderboard shows; 0 for ever. */
    int keep_guest_days;  /* Since a guest was last seen; 0 for ever. */
    int keep_event_days;  /* Since an event ended; 0 for ever. */
    /* Called from any thread when store_deliver has work. */
    void (*wake)(void *context);
    void *wake_context;
};

struct store_stats {
    uint64_t commits, failed_commits, commit_ns_total;
};

struct store;

/* Creates the folder, locks it against a second server, and migrates. NULL when refused, with a
 * message that names the cause and the fix. */
struct store *store_open(const struct store_settings *settings, struct refusal *why);
/* Before the first write: visits each room that is not resting, as "load_room" would give it. */
void store_each_live_room(struct store *store, void (*visit)(void *context, const json_t *stored),
                          void *context);
struct store_port store_port(struct store *store);

/* At the end of a turn of the loop: hands that turn's writes to the writer. */
void store_flush(struct store *store);
/* After a wake: advances committed() and failing(), and calls replies. */
void store_deliver(struct store *store);
/* For a stop: flushes, blocks until all is committed or `timeout_ms` pass, and delivers. */
bool store_drain(struct store *store, int timeout_ms);
void store_close(struct store *store);

struct store_stats store_stats(const struct store *store);

#endif
