#include "cluster/streams.h"

#include "base/alloc.h"
#include "base/json_read.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

enum { MAX_DOUBTS = 15 };

struct buffer *stream_begin_publish(struct link_call *call, const char *prefix, const char *name) {
    snprintf(call->subject, sizeof call->subject, "%s%s", prefix, name);
    call->header = NULL;
    call->rolls_up = call->once = false;
    call->data.length = 0;
    return &call->data;
}

void stream_read_next(struct link *link, struct link_call *call, const char *stream,
                      const char *subjects, uint64_t sequence, call_done *done) {
    buffer_printf(stream_begin_publish(call, "$JS.API.STREAM.MSG.GET.", stream),
                  "{\"seq\":%" PRIu64 ",\"next_by_subj\":\"%s\"}", sequence, subjects);
    link_call(link, call, done);
}

void stream_read_last(struct link *link, struct link_call *call, const char *stream,
                      const char *subject, call_done *done) {
    buffer_printf(stream_begin_publish(call, "$JS.API.STREAM.MSG.GET.", stream),
                  "{\"last_by_subj\":\"%s\"}", subject);
    link_call(link, call, done);
}

json_t *stream_answer_record(const json_t *answer) {
    const char *encoded = json_text_at(json_object_get(answer, "message"), "data");
    size_t encoded_length = strlen(encoded), length = 0;
    unsigned char *data = alloc_resized(NULL, encoded_length, 1);
    json_t *record = sodium_base642bin(data, encoded_length, encoded, encoded_length, NULL, &length,
                                       NULL, sodium_base64_VARIANT_ORIGINAL) == 0
                         ? json_loadb((const char *)data, length, 0, NULL)
                         : NULL;
    free(data);
    return record;
}

uint64_t stream_answer_sequence(const json_t *answer) {
    return (uint64_t)json_int_at(json_object_get(answer, "message"), "seq");
}

void stream_measure(struct link *link, struct link_call *call, const char *stream,
                    const char *subjects, call_done *done) {
    struct buffer *request = stream_begin_publish(call, "$JS.API.STREAM.INFO.", stream);
    if (subjects)
        buffer_printf(request, "{\"subjects_filter\":\"%s\"}", subjects);
    link_call(link, call, done);
}

void stream_purge(struct link *link, struct link_call *call, const char *stream,
                  const char *subject, uint64_t sequence, call_done *done) {
    buffer_printf(stream_begin_publish(call, "$JS.API.STREAM.PURGE.", stream),
                  "{\"filter\":\"%s\",\"seq\":%" PRIu64 "}", subject, sequence);
    link_call(link, call, done);
}

static void take_acknowledgement(struct link_call *call, const json_t *answer);

static void expect_last(struct append *append) {
    append->publish.header = "Nats-Expected-Last-Subject-Sequence";
    snprintf(append->publish.header_value, sizeof append->publish.header_value, "%" PRIu64,
             append->last);
}

static void take_verdict(struct link_call *call, const json_t *answer) {
    struct append *append = CONTAINER_OF(call, struct append, check);
    append->done(append, stream_answer_sequence(answer) == append->last);
}

static void take_fence(struct link_call *call, const json_t *answer) {
    (void)answer;
    struct append *append = CONTAINER_OF(call, struct append, check);
    stream_read_last(call->link, call, append->stream, append->publish.subject, take_verdict);
}

static void note_stored(struct append *append, uint64_t sequence) {
    append->last = sequence;
    memcpy(append->stored_id, append->id, sizeof append->id);
    if (!append->must_be_last) {
        append->done(append, true);
        return;
    }
    buffer_append_text(stream_begin_publish(&append->check, FENCE_SUBJECT, ""), "{}");
    append->check.rolls_up = true;
    link_call(append->publish.link, &append->check, take_fence);
}

static void take_last_record(struct link_call *call, const json_t *answer) {
    struct append *append = CONTAINER_OF(call, struct append, check);
    uint64_t sequence = stream_answer_sequence(answer);
    json_t *record = stream_answer_record(answer);
    bool is_this = strcmp(json_text_at(record, "id"), append->id) == 0;
    bool is_repeat = sequence && strcmp(json_text_at(record, "id"), append->stored_id) == 0;
    json_decref(record);
    if (is_this) {
        note_stored(append, sequence);
    } else if (is_repeat && sequence > append->last) {
        /* The record before was sent twice, and both were stored. */
        append->last = sequence;
        expect_last(append);
        link_call(call->link, &append->publish, take_acknowledgement);
    } else if (sequence <= append->last && append->doubts++ < MAX_DOUBTS && !append->must_be_last) {
        /* A new leader may judge a record before it has caught up with the last one. */
        link_call_later(call->link, &append->publish, take_acknowledgement);
    } else {
        append->found = sequence;
        append->done(append, false);
    }
}

static void take_acknowledgement(struct link_call *call, const json_t *answer) {
    struct append *append = CONTAINER_OF(call, struct append, publish);
    /* A publish that timed out may have landed, and then its repeat is the one that is refused. */
    if (json_object_get(answer, "error")) {
        stream_read_last(call->link, &append->check, append->stream, call->subject,
                         take_last_record);
        return;
    }
    note_stored(append, (uint64_t)json_int_at(answer, "seq"));
}

void append_send(struct link *link, struct append *append,
                 void (*done)(struct append *append, bool stored)) {
    append->done = done;
    append->must_be_last = false;
    append->doubts = 0;
    expect_last(append);
    link_call(link, &append->publish, take_acknowledgement);
}

void append_send_alone(struct link *link, struct append *append,
                       void (*done)(struct append *append, bool stored)) {
    append_send(link, append, done);
    append->must_be_last = true;
}

void append_cancel(struct append *append) {
    link_cancel(&append->publish);
    link_cancel(&append->check);
}
