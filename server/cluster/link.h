/* NATS for the loop: nothing here blocks. One thread sends, the library's own threads receive, and
 * link_deliver hands over what came. A message may be lost; a call is made again until it is
 * answered.
 */
#ifndef CLUSTER_LINK_H
#define CLUSTER_LINK_H

#include "base/timers.h"
#include "cluster/nats_connection.h"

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
    struct buffer data;
    struct timer timer;
    void (*done)(struct link_call *call, const json_t *answer);
};

/* `timers` and `now_ms` are the caller's, and outlive it. */
struct link *link_open(struct nats_connection *connection, const char *process,
                       const struct cluster_settings *settings, struct timers *timers,
                       const int64_t *now_ms);
/* Sends what is left, and receives no more. */
void link_stop(struct link *link);
/* After link_stop. It may wait seconds for a NATS server that does not answer. */
void link_close(struct link *link);
bool link_is_connected(const struct link *link);

void link_deliver(struct link *link, const struct link_handlers *handlers);
/* Hands this turn's messages to the sending thread. */
void link_flush(struct link *link);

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
