/* JetStream's requests, as calls on the link. The stream's leader answers each of them. */
#ifndef CLUSTER_STREAMS_H
#define CLUSTER_STREAMS_H

#include "cluster/link.h"

typedef void call_done(struct link_call *call, const json_t *answer);

/* The first record from `sequence` on, and the last, among `subjects`. */
void stream_read_next(struct link *link, struct link_call *call, const char *stream,
                      const char *subjects, uint64_t sequence, call_done *done);
void stream_read_last(struct link *link, struct link_call *call, const char *stream,
                      const char *subject, call_done *done);
/* Of either answer: the record, or NULL for none or a damaged one; and its sequence, or 0. */
json_t *stream_answer_record(const json_t *answer);
uint64_t stream_answer_sequence(const json_t *answer);

/* `subjects`, unless NULL, has those listed in the answer's state. */
void stream_measure(struct link *link, struct link_call *call, const char *stream,
                    const char *subjects, call_done *done);
/* Deletes the records of `subject` before `sequence`. */
void stream_purge(struct link *link, struct link_call *call, const char *stream,
                  const char *subject, uint64_t sequence, call_done *done);
/* Makes `call` a plain publish of nothing yet, and gives its data. */
struct buffer *stream_begin_publish(struct link_call *call, const char *prefix, const char *name);

/* A record that is stored only if its subject still ends at `last`. So a room's old owner cannot
 * write after a takeover. */
struct append {
    struct link_call publish, check;
    const char *stream;
    uint64_t last; /* Moves on when a record is stored. */
    char id[RECORD_ID_SIZE], stored_id[RECORD_ID_SIZE];
    int doubts;
    bool must_be_last;
    uint64_t found; /* Where the subject ended, if the record was not stored. */
    void (*done)(struct append *append, bool stored);
};

/* The record is in publish.data, and its field "id" equals `id`. */
void append_send(struct link *link, struct append *append,
                 void (*done)(struct append *append, bool stored));
/* For a record that others may race for. A replicated stream checks the expected sequence before it
 * orders a record, so two that come at once can both be stored. This one counts as stored only if
 * it is still the last after a write to FENCE_SUBJECT, which is ordered behind any such rival. */
void append_send_alone(struct link *link, struct append *append,
                       void (*done)(struct append *append, bool stored));
void append_cancel(struct append *append);

#endif
