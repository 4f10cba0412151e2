#include "cluster/nats/streams.h"

#include "base/json_read.h"
#include "base/json_write.h"

#include <inttypes.h>
#include <sodium.h>

struct buffer *stream_begin_publish(struct link_call *call, const char *prefix, const char *name) {
    snprintf(call->subject, sizeof call->subject, "%s%s", prefix, name);
    call->header = NULL;
    call->rolls_up = call->once = call->takes_errors = false;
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

void stream_answer_bytes(const json_t *answer, struct buffer *out) {
    const char *encoded = json_text_at(json_object_get(answer, "message"), "data");
    size_t encoded_length = strlen(encoded), length = 0;
    if (sodium_base642bin((unsigned char *)buffer_reserve(out, encoded_length), encoded_length,
                          encoded, encoded_length, NULL, &length, NULL,
                          sodium_base64_VARIANT_ORIGINAL) == 0)
        out->length += length;
}

json_t *stream_answer_record(const json_t *answer) {
    struct buffer bytes = {0};
    stream_answer_bytes(answer, &bytes);
    json_t *record = json_loadb(bytes.data, bytes.length, 0, NULL);
    buffer_free(&bytes);
    return record;
}

uint64_t stream_answer_sequence(const json_t *answer) {
    return (uint64_t)json_int_at(json_object_get(answer, "message"), "seq");
}

int64_t stream_answer_error(const json_t *answer) {
    return answer ? json_int_at(json_object_get(answer, "error"), "err_code") : -1;
}

void stream_measure(struct link *link, struct link_call *call, const char *stream,
                    call_done *done) {
    stream_begin_publish(call, "$JS.API.STREAM.INFO.", stream);
    link_call(link, call, done);
}

void stream_look_for(struct link *link, struct link_call *call, const char *stream,
                     call_done *done) {
    stream_begin_publish(call, "$JS.API.STREAM.INFO.", stream);
    call->takes_errors = true;
    link_call(link, call, done);
}

void stream_list_subjects(struct link *link, struct link_call *call, const char *stream,
                          const char *subjects, size_t skipped, call_done *done) {
    buffer_printf(stream_begin_publish(call, "$JS.API.STREAM.INFO.", stream),
                  "{\"subjects_filter\":\"%s\",\"offset\":%zu}", subjects, skipped);
    link_call(link, call, done);
}

void stream_list_names(struct link *link, struct link_call *call, const char *subjects,
                       call_done *done) {
    buffer_printf(stream_begin_publish(call, "$JS.API.STREAM.NAMES", ""), "{\"subject\":\"%s\"}",
                  subjects);
    link_call(link, call, done);
}

void stream_create(struct link *link, struct link_call *call, const char *stream,
                   const char *subject, int replicas, call_done *done) {
    buffer_printf(
        stream_begin_publish(call, "$JS.API.STREAM.CREATE.", stream),
        "{\"name\":\"%s\",\"subjects\":[\"%s\"],\"storage\":\"file\",\"num_replicas\":%d}", stream,
        subject, replicas);
    link_call(link, call, done);
}

void stream_delete(struct link *link, struct link_call *call, const char *stream, call_done *done) {
    stream_begin_publish(call, "$JS.API.STREAM.DELETE.", stream);
    call->takes_errors = true;
    link_call(link, call, done);
}

void stream_delete_record(struct link *link, struct link_call *call, const char *stream,
                          uint64_t sequence, call_done *done) {
    buffer_printf(stream_begin_publish(call, "$JS.API.STREAM.MSG.DELETE.", stream),
                  "{\"seq\":%" PRIu64 ",\"no_erase\":true}", sequence);
    call->takes_errors = true;
    link_call(link, call, done);
}

void stream_purge(struct link *link, struct link_call *call, const char *stream,
                  const char *subject, uint64_t sequence, call_done *done) {
    struct buffer *request = stream_begin_publish(call, "$JS.API.STREAM.PURGE.", stream);
    buffer_printf(request, "{\"seq\":%" PRIu64, sequence);
    if (subject)
        json_write_text(request, "filter", subject);
    json_end_object(request);
    link_call(link, call, done);
}
