#include "nodes/jetstream.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/text.h"
#include "cluster/nats/streams.h"
#include "support/check.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

#define API "$JS.API."

enum { NO_RESOURCES = 10023, DELETE_FAILED = 10057, SHORT_BATCH = 40 };

struct parcel_of_nats *parcel_copy(const struct nats_message *message) {
    struct parcel_of_nats *parcel = alloc_zeroed(1, sizeof *parcel + message->length + 1);
    text_copy(parcel->subject, sizeof parcel->subject, message->subject);
    text_copy(parcel->reply, sizeof parcel->reply, message->reply ? message->reply : "");
    text_copy(parcel->stream, sizeof parcel->stream, message->stream ? message->stream : "");
    if (message->header) {
        text_copy(parcel->header, sizeof parcel->header, message->header);
        text_copy(parcel->header_value, sizeof parcel->header_value, message->header_value);
    }
    parcel->rolls_up = message->rolls_up;
    parcel->sequence = message->sequence;
    parcel->length = message->length;
    if (message->length)
        memcpy(parcel->data, message->data, message->length);
    return parcel;
}

void parcels_free(struct parcel_of_nats **list) {
    while (*list) {
        struct parcel_of_nats *parcel = *list;
        *list = parcel->next;
        free(parcel);
    }
}

/* What follows the prefix, or NULL. */
static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

struct fake_stream *jetstream_find(struct jetstream *jetstream, const char *name) {
    for (int i = 0; i < JETSTREAM_MAX_STREAMS; i++)
        if (strcmp(jetstream->streams[i].name, name) == 0)
            return &jetstream->streams[i];
    return NULL;
}

static struct fake_stream *add_stream(struct jetstream *jetstream, const char *name,
                                      const char *subjects) {
    struct fake_stream *stream = jetstream_find(jetstream, "");
    assert_non_null(stream);
    text_copy(stream->name, sizeof stream->name, name);
    text_copy(stream->subjects, sizeof stream->subjects, subjects);
    return stream;
}

void jetstream_open(struct jetstream *jetstream) {
    add_stream(jetstream, LEDGER_STREAM, LEDGER_SUBJECT);
    add_stream(jetstream, DIRECTORY_STREAM, DIRECTORY_SUBJECTS);
    add_stream(jetstream, ROOMS_STREAM, ROOM_SUBJECTS);
}

void jetstream_lose_last(struct fake_stream *stream, uint64_t count) {
    for (; count > 0; count--)
        free(stream->records[stream->last--]);
}

void jetstream_delete(struct fake_stream *stream) {
    jetstream_lose_last(stream, stream->last);
    free((void *)stream->records);
    parcels_free(&stream->proposed);
    *stream = (struct fake_stream){0};
}

void jetstream_close(struct jetstream *jetstream) {
    for (int i = 0; i < JETSTREAM_MAX_STREAMS; i++)
        jetstream_delete(&jetstream->streams[i]);
    free(jetstream->consumers);
}

int jetstream_count_records(const struct fake_stream *stream, const char *except) {
    int count = 0;
    for (uint64_t at = 1; at <= stream->last; at++)
        count += stream->records[at] && strcmp(stream->records[at]->subject, except) != 0;
    return count;
}

/* Takes `value`; NULL is a bare status. */
static void answer(struct jetstream *jetstream, const struct parcel_of_nats *request,
                   json_t *value) {
    char *text = value ? json_dumps(value, JSON_COMPACT) : NULL;
    jetstream->send(jetstream->context, request->reply,
                    &(struct nats_message){.subject = request->reply,
                                           .data = text,
                                           .length = text ? strlen(text) : 0});
    free(text);
    json_decref(value);
}

static json_t *error(int code) {
    return json_pack("{s{si ss}}", "error", "err_code", code, "description", "refused");
}

/* `subject` may be ">" or "", for any. */
static bool holds(const struct fake_stream *stream, uint64_t sequence, const char *subject) {
    const struct parcel_of_nats *record = stream->records[sequence];
    return record && (strlen(subject) <= 1 || strcmp(record->subject, subject) == 0);
}

static uint64_t find_last(const struct fake_stream *stream, const char *subject) {
    uint64_t sequence = stream->last;
    while (sequence && !holds(stream, sequence, subject))
        sequence--;
    return sequence;
}

static uint64_t find_next(const struct fake_stream *stream, uint64_t sequence,
                          const char *subject) {
    while (sequence <= stream->last && !holds(stream, sequence, subject))
        sequence++;
    return sequence <= stream->last ? sequence : 0;
}

static void remove_record(struct fake_stream *stream, uint64_t sequence) {
    free(stream->records[sequence]);
    stream->records[sequence] = NULL;
}

static void purge(struct fake_stream *stream, const char *subject, uint64_t before) {
    for (uint64_t at = 1; (at = find_next(stream, at, subject)) && at < before;)
        remove_record(stream, at);
}

void jetstream_expire(struct fake_stream *stream, const char *subject) {
    purge(stream, subject, UINT64_MAX);
}

static json_t *get_record(const struct fake_stream *stream, const json_t *request) {
    uint64_t sequence = json_object_get(request, "last_by_subj")
                            ? find_last(stream, json_text_at(request, "last_by_subj"))
                            : find_next(stream, (uint64_t)json_int_at(request, "seq"),
                                        json_text_at(request, "next_by_subj"));
    if (!sequence)
        return error(ANSWER_NO_MESSAGE);
    const struct parcel_of_nats *record = stream->records[sequence];
    size_t size = sodium_base64_encoded_len(record->length, sodium_base64_VARIANT_ORIGINAL);
    char *encoded = sodium_bin2base64(alloc_zeroed(size, 1), size, (const uint8_t *)record->data,
                                      record->length, sodium_base64_VARIANT_ORIGINAL);
    json_t *found =
        json_pack("{s{sI ss}}", "message", "seq", (json_int_t)sequence, "data", encoded);
    free(encoded);
    return found;
}

static json_t *describe(const struct fake_stream *stream, const json_t *request) {
    json_t *subjects = json_object();
    for (uint64_t at = 1; json_object_get(request, "subjects_filter") && at <= stream->last; at++)
        if (stream->records[at])
            json_object_set_new(subjects, stream->records[at]->subject, json_integer(1));
    return json_pack("{s{sI so}}", "state", "last_seq", (json_int_t)stream->last, "subjects",
                     subjects);
}

static json_t *list_logs(const struct jetstream *jetstream) {
    json_t *names = json_array();
    for (int i = 0; i < JETSTREAM_MAX_STREAMS; i++)
        if (after(jetstream->streams[i].name, LOG_STREAMS))
            json_array_append_new(names, json_string(jetstream->streams[i].name));
    return json_pack("{so}", "streams", names);
}

static json_t *create_stream(struct jetstream *jetstream, struct fake_stream *stream,
                             const json_t *request) {
    if (!stream && jetstream->refuses_new_streams)
        return error(NO_RESOURCES);
    if (!stream)
        stream =
            add_stream(jetstream, json_text_at(request, "name"),
                       json_string_value(json_array_get(json_object_get(request, "subjects"), 0)));
    return describe(stream, NULL);
}

static json_t *create_consumer(struct jetstream *jetstream, const json_t *request) {
    jetstream->consumers = alloc_resized(jetstream->consumers, jetstream->consumer_count + 1,
                                         sizeof *jetstream->consumers);
    jetstream->consumers[jetstream->consumer_count] = (struct fake_consumer){
        .next = (uint64_t)json_int_at(json_object_get(request, "config"), "opt_start_seq")};
    return json_pack("{so}", "name", json_sprintf("%zu", jetstream->consumer_count++));
}

static void pull(struct jetstream *jetstream, const struct parcel_of_nats *request,
                 const char *stream_and_consumer) {
    char name[SUBJECT_SIZE], reply[2 * SUBJECT_SIZE];
    text_copy(name, sizeof name, stream_and_consumer);
    size_t length = strcspn(name, ".");
    name[length] = '\0';
    const struct fake_stream *stream = jetstream_find(jetstream, name);
    struct fake_consumer *consumer = &jetstream->consumers[strtoul(name + length + 1, NULL, 10)];
    uint64_t at;
    for (int left = SHORT_BATCH; stream && left && (at = find_next(stream, consumer->next, ""));
         left--) {
        const struct parcel_of_nats *record = stream->records[at];
        consumer->next = at + 1;
        snprintf(reply, sizeof reply, "$JS.ACK.%s.1.%" PRIu64 ".%" PRIu64 ".0.0",
                 stream_and_consumer, at, ++consumer->count);
        jetstream->send(jetstream->context, request->reply,
                        &(struct nats_message){.subject = record->subject,
                                               .reply = reply,
                                               .data = record->data,
                                               .length = record->length});
    }
    answer(jetstream, request, NULL);
}

static void propose(struct fake_stream *stream, struct parcel_of_nats *parcel) {
    struct parcel_of_nats **end = &stream->proposed;
    while (*end)
        end = &(*end)->next;
    parcel->next = NULL;
    *end = parcel;
}

static json_t *serve(struct jetstream *jetstream, struct fake_stream *stream, const char *verb,
                     const json_t *request) {
    if (after(verb, "STREAM.NAMES"))
        return list_logs(jetstream);
    if (after(verb, "STREAM.CREATE."))
        return create_stream(jetstream, stream, request);
    if (!stream)
        return error(ANSWER_NO_STREAM);
    if (after(verb, "STREAM.INFO."))
        return describe(stream, request);
    if (after(verb, "STREAM.MSG.GET."))
        return get_record(stream, request);
    if (after(verb, "CONSUMER.CREATE."))
        return create_consumer(jetstream, request);
    assert_non_null(after(verb, "STREAM.DELETE."));
    jetstream_delete(stream);
    return json_object();
}

static void take_request(struct jetstream *jetstream, struct parcel_of_nats *parcel,
                         const char *verb) {
    struct fake_stream *stream = jetstream_find(jetstream, strrchr(verb, '.') + 1);
    if (stream && (after(verb, "STREAM.PURGE.") || after(verb, "STREAM.MSG.DELETE."))) {
        propose(stream, parcel);
        return;
    }
    json_t *request = json_loads(parcel->data, 0, NULL);
    if (after(verb, "CONSUMER.MSG.NEXT."))
        pull(jetstream, parcel, after(verb, "CONSUMER.MSG.NEXT."));
    else
        answer(jetstream, parcel, serve(jetstream, stream, verb, request));
    json_decref(request);
    free(parcel);
}

void jetstream_take(struct jetstream *jetstream, struct parcel_of_nats *parcel) {
    if (after(parcel->subject, API)) {
        take_request(jetstream, parcel, after(parcel->subject, API));
        return;
    }
    struct fake_stream *stream = NULL;
    for (int i = 0; i < JETSTREAM_MAX_STREAMS; i++)
        if (jetstream->streams[i].name[0] && after(parcel->subject, jetstream->streams[i].subjects))
            stream = &jetstream->streams[i];
    if (stream &&
        (!after(parcel->header, "Nats-Expected") ||
         strtoull(parcel->header_value, NULL, 10) == find_last(stream, parcel->subject))) {
        propose(stream, parcel);
        return;
    }
    answer(jetstream, parcel, stream ? error(ANSWER_WRONG_SEQUENCE) : NULL);
    free(parcel);
}

static uint64_t find_twin(const struct fake_stream *stream, const struct parcel_of_nats *parcel) {
    for (uint64_t at = stream->last; at && after(parcel->header, "Nats-Msg-Id"); at--)
        if (strcmp(stream->records[at]->header_value, parcel->header_value) == 0)
            return at;
    return 0;
}

static void store(struct jetstream *jetstream, struct fake_stream *stream,
                  struct parcel_of_nats *parcel) {
    uint64_t twin = find_twin(stream, parcel);
    answer(jetstream, parcel,
           json_pack("{sI}", "seq", (json_int_t)(twin ? twin : stream->last + 1)));
    if (twin) {
        free(parcel);
        return;
    }
    bool is_bucket = strcmp(stream->name, DIRECTORY_STREAM) == 0;
    uint64_t former = is_bucket ? find_last(stream, parcel->subject) : 0;
    if (former)
        remove_record(stream, former);
    if (parcel->rolls_up)
        purge(stream, parcel->subject, UINT64_MAX);
    stream->records = alloc_resized((void *)stream->records, ++stream->last + 1, sizeof(void *));
    stream->records[stream->last] = parcel;
    if (is_bucket || strcmp(stream->name, LEDGER_STREAM) == 0)
        jetstream->send(jetstream->context, NULL,
                        &(struct nats_message){.subject = SEEN_SUBJECTS "any",
                                               .data = parcel->data,
                                               .length = parcel->length,
                                               .stream = stream->name,
                                               .sequence = stream->last});
}

static void apply_removal(struct jetstream *jetstream, struct fake_stream *stream,
                          struct parcel_of_nats *parcel) {
    json_t *request = json_loads(parcel->data, 0, NULL);
    uint64_t sequence = (uint64_t)json_int_at(request, "seq");
    bool is_purge = after(parcel->subject, API "STREAM.PURGE.");
    bool is_there = sequence <= stream->last && stream->records[sequence];
    if (is_purge)
        purge(stream, json_text_at(request, "filter"), sequence);
    else if (is_there)
        remove_record(stream, sequence);
    stream->trims += is_purge;
    answer(jetstream, parcel, is_purge || is_there ? json_object() : error(DELETE_FAILED));
    json_decref(request);
    free(parcel);
}

void jetstream_apply(struct jetstream *jetstream) {
    for (int i = 0; i < JETSTREAM_MAX_STREAMS; i++) {
        struct fake_stream *stream = &jetstream->streams[i];
        while (stream->proposed) {
            struct parcel_of_nats *parcel = stream->proposed;
            stream->proposed = parcel->next;
            (after(parcel->subject, API) ? apply_removal : store)(jetstream, stream, parcel);
        }
    }
}
