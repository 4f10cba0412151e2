/* Requests and answers over a transport. A call is made again until it is answered. */
#ifndef CLUSTER_LINK_H
#define CLUSTER_LINK_H

#include "base/buffer.h"
#include "base/timers.h"
#include "cluster/nats/names.h"
#include "cluster/nats/transport.h"

#include <jansson.h>

struct link;

struct link_handlers {
    void *self;
    /* A record that JetStream has just stored. */
    void (*seen)(void *self, const char *stream, uint64_t sequence, const char *data,
                 size_t length);
    void (*relayed)(void *self, const char *data, size_t length);
};

/* JetStream's answers that asking again would not change. */
enum { ANSWER_WRONG_SEQUENCE = 10071, ANSWER_NO_MESSAGE = 10037 };

/* One request to JetStream at a time. Embed it in its owner, zeroed, and cancel it before a free.
 */
struct link_call {
    struct link *link;
    uint64_t id; /* 0 while idle. */
    char subject[SUBJECT_SIZE];
    const char *header; /* A literal, or NULL. */
    char header_value[RECORD_ID_SIZE];
    bool rolls_up; /* The message replaces all before it in its subject. */
    bool once;     /* Not made again: `done` gets NULL when no answer comes. */
    bool
        takes_errors; /* `done` gets any error too, and NULL for an answer that is only a status. */
    bool is_sent;
    struct buffer data;
    struct timer timer;
    void (*done)(struct link_call *call, const json_t *answer);
};

/* Takes a consumer's records. `count` numbers them from 1, so that a lost one shows. */
struct link_listener {
    char consumer[RECORD_ID_SIZE];
    void (*take)(struct link_listener *listener, uint64_t count, uint64_t sequence,
                 const char *data, size_t length);
};

/* `timers` and `now_ms` are the caller's, and outlive it. */
struct link *link_open(struct transport transport, const char *process,
                       struct link_handlers handlers, struct timers *timers, const int64_t *now_ms);
void link_close(struct link *link);
bool link_is_connected(const struct link *link);

/* At the start of a turn, and at its end. */
void link_deliver(struct link *link);
void link_flush(struct link *link);

void link_listen(struct link *link, struct link_listener *listener);
/* Harmless on one that does not listen. */
void link_stop_listening(struct link *link, struct link_listener *listener);

void link_relay(struct link *link, const char *node, const char *data, size_t length);
/* Sends the call as its fields describe it. */
void link_call(struct link *link, struct link_call *call,
               void (*done)(struct link_call *call, const json_t *answer));
/* The same, after a pause. */
void link_call_later(struct link *link, struct link_call *call,
                     void (*done)(struct link_call *call, const json_t *answer));
/* Also frees its data. Harmless on an idle call. */
void link_cancel(struct link_call *call);

#endif
