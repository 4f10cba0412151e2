#include "cluster/nats/bulk_reader.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/text.h"

#include <inttypes.h>

/* One batch is on its way at a time, and takes the loop a few milliseconds. */
enum { BATCH_RECORDS = 1000, BATCH_BYTES = 2 * NATS_PAYLOAD_BYTES };

void bulk_reader_stop(struct bulk_reader *reader) {
    if (!reader->link)
        return;
    link_stop_listening(reader->link, &reader->listener);
    link_cancel(&reader->call);
    reader->link = NULL;
}

static void give_up(struct bulk_reader *reader) {
    bulk_reader_stop(reader);
    reader->broke(reader);
}

static void end_batch(struct link_call *call, const json_t *answer);

static void ask_for_batch(struct bulk_reader *reader) {
    char consumer[SUBJECT_SIZE];
    snprintf(consumer, sizeof consumer, "%s.%s", reader->stream, reader->listener.consumer);
    buffer_printf(stream_begin_publish(&reader->call, "$JS.API.CONSUMER.MSG.NEXT.", consumer),
                  "{\"batch\":%d,\"max_bytes\":%d,\"expires\":1000000000}", BATCH_RECORDS,
                  BATCH_BYTES);
    reader->call.once = reader->call.takes_errors = true;
    reader->taken_before_batch = reader->taken;
    link_call(reader->link, &reader->call, end_batch);
}

/* A batch that has all its records ends without a word. Any other ends with a status. */
static void end_batch(struct link_call *call, const json_t *answer) {
    (void)answer;
    struct bulk_reader *reader = CONTAINER_OF(call, struct bulk_reader, call);
    if (reader->taken > reader->taken_before_batch)
        ask_for_batch(reader);
    else
        give_up(reader);
}

static void take_record(struct link_listener *listener, uint64_t count, uint64_t sequence,
                        const char *data, size_t length) {
    struct bulk_reader *reader = CONTAINER_OF(listener, struct bulk_reader, listener);
    if (count != ++reader->taken) {
        give_up(reader);
        return;
    }
    if (reader->taken - reader->taken_before_batch == BATCH_RECORDS)
        ask_for_batch(reader);
    reader->take(reader, sequence, data, length);
}

static void take_consumer(struct link_call *call, const json_t *answer) {
    struct bulk_reader *reader = CONTAINER_OF(call, struct bulk_reader, call);
    if (stream_answer_error(answer)) {
        give_up(reader);
        return;
    }
    text_copy(reader->listener.consumer, sizeof reader->listener.consumer,
              json_text_at(answer, "name"));
    link_listen(reader->link, &reader->listener);
    ask_for_batch(reader);
}

void bulk_reader_start(struct bulk_reader *reader, struct link *link, const char *stream,
                       uint64_t sequence, bulk_take *take,
                       void (*broke)(struct bulk_reader *reader)) {
    *reader = (struct bulk_reader){
        .link = link, .stream = stream, .take = take, .broke = broke, .listener.take = take_record};
    buffer_printf(stream_begin_publish(&reader->call, "$JS.API.CONSUMER.CREATE.", stream),
                  "{\"stream_name\":\"%s\",\"config\":{\"deliver_policy\":\"by_start_sequence\","
                  "\"opt_start_seq\":%" PRIu64 ",\"ack_policy\":\"none\",\"num_replicas\":1,"
                  "\"mem_storage\":true,\"inactive_threshold\":5000000000}}",
                  stream, sequence);
    reader->call.once = reader->call.takes_errors = true;
    link_call(link, &reader->call, take_consumer);
}
