/* What rooms and the API need from outside: time, workers and storage. The server wires in the
 * real ones, and the simulation test its fakes. Every call is made on the loop and returns at once;
 * every callback comes on the loop, and never from inside the call that asked for it.
 */
#ifndef BASE_PORTS_H
#define BASE_PORTS_H

#include "base/payer.h"

#include <jansson.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct clock_port {
    void *self;
    int64_t (*steady_ms)(void *self); /* Never goes back. */
    int64_t (*unix_ms)(void *self);
    int64_t (*fine_ns)(void *self); /* Steady too, and moves within a turn: for what work costs. */
};

/* Each lane has a bounded, fair queue of its own, so that a burst in one cannot starve another. */
enum job_lane {
    JOB_PASSWORD,
    JOB_DEAL,
    JOB_BOT,
    JOB_QUICK_BOT, /* One that must answer within a tick, and so cannot wait behind a search. */
    JOB_REPLAY,    /* And other work that may take seconds. */
    JOB_WAKE,
    JOB_PARSE, /* Large messages; and the page's files, to be inflated. */
    JOB_LANE_COUNT
};

/* Embed it in a struct that owns its input and output, and that names rooms and clients by id. */
struct job {
    void (*run)(struct job *job, const atomic_bool *stopping); /* On a worker. */
    /* Exactly once; frees the job. `ran` is false when the server stopped first, or when its lane
     * was full and its place went to someone who had fewer there. */
    void (*done)(struct job *job, bool ran);
};

struct job_port {
    void *self;
    /* False when the lane is full and nobody has more in it; the job is then still the caller's. */
    bool (*submit)(void *self, enum job_lane lane, struct payer payer, struct job *job);
};

/* Where an answer goes. `answer` is borrowed; {"error":{"code","message"}} is a refusal. `call` may
 * be NULL, and is not made for requests still open when the server stops. */
struct store_reply {
    void (*call)(void *owner, uint64_t id, const json_t *answer);
    void *owner;
    uint64_t id;
};

/* Operations are named, and take and give JSON; docs/storage.md lists them. Writes apply in order,
 * and all those of one turn of the loop commit together. A commit that fails is tried again until
 * it succeeds, with `failing` true meanwhile. */
struct store_port {
    void *self;
    /* Adds whole lines to a match's journal. */
    void (*append)(void *self, const char *match_id, const char *rows, size_t length);
    /* Takes `arguments`, which must share no value with anything that the loop keeps. The answer
     * comes after the commit. */
    void (*write)(void *self, const char *operation, json_t *arguments, struct store_reply reply);
    /* Takes `arguments` in the same way, and serves their payers (payer_write) in turn. Sees every
     * commit so far. A full queue is false, or else answers "busy" to whoever has more in it. */
    bool (*query)(void *self, const char *operation, json_t *arguments, struct store_reply reply);
    /* How many appends and writes were asked for, and how many of those are committed. */
    uint64_t (*written)(void *self);
    uint64_t (*committed)(void *self);
    bool (*failing)(void *self);
    /* NULL where `written` counts every write. In a cluster it counts only the journals and the
     * rooms, and this adds the last write: nobody is told anything until that is committed. */
    void (*await_last_write)(void *self);
};

static inline void store_await_last_write(const struct store_port *store) {
    if (store->await_last_write)
        store->await_last_write(store->self);
}

#endif
