/* JetStream's requests, as calls on the link. The stream's leader answers each of them. */
#ifndef CLUSTER_STREAMS_H
#define CLUSTER_STREAMS_H

#include "cluster/nats/link.h"

typedef void call_done(struct link_call *call, const json_t *answer);

/* The first record from `sequence` on, and the last, among `subjects`. */
void stream_read_next(struct link *link, struct link_call *call, const char *stream,
                      const char *subjects, uint64_t sequence, call_done *done);
void stream_read_last(struct link *link, struct link_call *call, const char *stream,
                      const char *subject, call_done *done);
/* Of either answer: the record, or NULL for none or a damaged one; and its sequence, or 0. */
json_t *stream_answer_record(const json_t *answer);
uint64_t stream_answer_sequence(const json_t *answer);

/* Appends the record as it is. */
void stream_answer_bytes(const json_t *answer, struct buffer *out);

/* The answer has the stream's "state". */
void stream_measure(struct link *link, struct link_call *call, const char *stream, call_done *done);
/* The same, with a page of "subjects" in that state, out of a "total". */
void stream_list_subjects(struct link *link, struct link_call *call, const char *stream,
                          const char *subjects, size_t skipped, call_done *done);
/* The answer's "streams" are those that have any of `subjects`. */
void stream_list_names(struct link *link, struct link_call *call, const char *subjects,
                       call_done *done);
void stream_create(struct link *link, struct link_call *call, const char *stream,
                   const char *subject, int replicas, call_done *done);
/* Deletes the records before `sequence`: those of `subject`, or all if that is NULL. */
void stream_purge(struct link *link, struct link_call *call, const char *stream,
                  const char *subject, uint64_t sequence, call_done *done);

/* These three may fail: stream_answer_error is then not 0. */
void stream_look_for(struct link *link, struct link_call *call, const char *stream,
                     call_done *done);
void stream_delete(struct link *link, struct link_call *call, const char *stream, call_done *done);
void stream_delete_record(struct link *link, struct link_call *call, const char *stream,
                          uint64_t sequence, call_done *done);
int64_t stream_answer_error(const json_t *answer);
enum { ANSWER_NO_STREAM = 10059 };

/* Makes `call` a plain publish of nothing yet, and gives its data. */
struct buffer *stream_begin_publish(struct link_call *call, const char *prefix, const char *name);

#endif
