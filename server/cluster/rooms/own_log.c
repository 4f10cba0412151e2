#include "cluster/rooms/own_log.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/log.h"

enum { WEIGHT_A_RECORD = 256, KEPT_BUFFER_BYTES = 1 << 20, NS_A_MS = 1000000, SILENCE_MS = 3000 };

static void take_stream(struct link_call *call, const json_t *answer) {
    struct own_log *log = CONTAINER_OF(call, struct own_log, upkeep);
    log->last_sequence = (uint64_t)json_int_at(json_object_get(answer, "state"), "last_seq");
    log->exists = log->cluster->has_work = true;
    /* This node has written nothing yet, so that is a fence. */
    log->cluster->fenced |= log->last_sequence > 0;
}

static void create_stream(struct own_log *log, struct link_call *call, call_done *done) {
    struct cluster *cluster = log->cluster;
    char subject[SUBJECT_SIZE];
    snprintf(subject, sizeof subject, LOG_SUBJECTS "%s", cluster->node);
    stream_create(cluster->link, call, log->stream, subject, cluster->replicas, done);
}

void own_log_create(struct own_log *log) {
    if (log->stream[0])
        return;
    names_write_log(log->cluster->node, log->stream);
    create_stream(log, &log->upkeep, take_stream);
}

void own_log_free(struct own_log *log) {
    link_cancel(&log->publish);
    link_cancel(&log->check);
    link_cancel(&log->upkeep);
    timers_cancel(&log->cluster->timers, &log->pause);
    timers_cancel(&log->cluster->timers, &log->silence);
    pending_write_release(log->open_pending);
    pending_write_release(log->sending_pending);
    pending_write_release(log->loss);
    buffer_free(&log->open);
    buffer_free(&log->sending);
}

void own_log_add(struct own_log *log, const char *code, struct room_change change, bool to_draft) {
    log_write_entry(&log->open, code, change, to_draft);
}

void own_log_await(struct own_log *log) {
    log->open_writes++;
    node_await_room(log->cluster, &log->open_pending);
}

static void ignore_answer(struct link_call *call, const json_t *answer) {
    (void)call, (void)answer;
}

static void note_loss(struct own_log *log) {
    log_warning("JetStream has lost records of this node's log; writing its rooms again");
    log->losses++;
    if (!log->loss)
        log->loss = pending_write_share(log->sending_pending);
    node_await_room(log->cluster, &log->loss);
}

static void look_for_stream(struct timer *timer);

static void take_sighting(struct link_call *call, const json_t *answer) {
    struct own_log *log = CONTAINER_OF(call, struct own_log, check);
    node_set_timer(log->cluster, &log->silence, SILENCE_MS, look_for_stream);
    if (stream_answer_error(answer) == ANSWER_NO_STREAM) {
        note_loss(log);
        create_stream(log, call, ignore_answer);
    }
}

/* A record for a stream that has been deleted is never answered. */
static void look_for_stream(struct timer *timer) {
    struct own_log *log = CONTAINER_OF(timer, struct own_log, silence);
    stream_look_for(log->cluster->link, &log->check, log->stream, take_sighting);
}

static void take_acknowledgement(struct link_call *call, const json_t *answer);

static void send_record(struct own_log *log) {
    size_t start = log->stored_bytes, left = log->sending.length - start;
    size_t length = left < PAYLOAD_BYTES ? left : PAYLOAD_BYTES;
    struct buffer *record = stream_begin_publish(&log->publish, LOG_SUBJECTS, log->cluster->node);
    log_write_head(record,
                   (start == 0 ? LOG_BEGINS_COMMIT : 0) | (length == left ? LOG_ENDS_COMMIT : 0),
                   ++log->records);
    buffer_append(record, log->sending.data + start, length);
    log->stored_bytes += length;
    log->weight += WEIGHT_A_RECORD + length;
    link_call(log->cluster->link, &log->publish, take_acknowledgement);
    node_set_timer(log->cluster, &log->silence, SILENCE_MS, look_for_stream);
}

static uint64_t now_ns(const struct cluster *cluster) {
    return (uint64_t)cluster->ports.clock.fine_ns(cluster->ports.clock.self);
}

/* The turn that it causes does the rest. */
static void end_pause(struct timer *timer) {
    (void)timer;
}

static void note_stored(struct own_log *log) {
    struct cluster *cluster = log->cluster;
    log->last_sequence = log->acknowledged_sequence;
    if (log->stored_bytes < log->sending.length) {
        send_record(log);
        return;
    }
    log->commits_stored++;
    log->sending.length = 0;
    if (log->sending.capacity > KEPT_BUFFER_BYTES)
        buffer_free(&log->sending);
    pending_write_release(log->sending_pending);
    log->sending_pending = NULL;
    uint64_t pause_ns =
        commit_pace_pause_ns(&log->pace, log->sending_writes, log->began_ns, now_ns(cluster));
    if (pause_ns >= NS_A_MS)
        node_set_timer(cluster, &log->pause, (int64_t)(pause_ns / NS_A_MS), end_pause);
}

static void read_between(struct own_log *log, uint64_t sequence);

/* A record of this node's is there because it was sent again after its answer was late. */
static void take_record_between(struct link_call *call, const json_t *answer) {
    struct own_log *log = CONTAINER_OF(call, struct own_log, check);
    struct buffer record = {0};
    stream_answer_bytes(answer, &record);
    if (log_is_fence(&record))
        log->cluster->fenced = true;
    else
        read_between(log, stream_answer_sequence(answer) + 1);
    buffer_free(&record);
}

static void read_between(struct own_log *log, uint64_t sequence) {
    if (sequence >= log->acknowledged_sequence)
        note_stored(log);
    else
        stream_read_next(log->cluster->link, &log->check, log->stream, ">", sequence,
                         take_record_between);
}

static void take_acknowledgement(struct link_call *call, const json_t *answer) {
    struct own_log *log = CONTAINER_OF(call, struct own_log, publish);
    log->acknowledged_sequence = (uint64_t)json_int_at(answer, "seq");
    timers_cancel(&log->cluster->timers, &log->silence);
    link_cancel(&log->check);
    if (log->acknowledged_sequence <= log->last_sequence)
        note_loss(log);
    read_between(log, log->last_sequence + 1);
}

bool own_log_is_ready(const struct own_log *log) {
    return log->commits_stored == log->commits_sent && !timer_is_set(&log->pause);
}

void own_log_flush(struct own_log *log) {
    if (log->open.length == 0 || !own_log_is_ready(log))
        return;
    struct buffer emptied = log->sending;
    log->sending = log->open;
    log->open = emptied;
    log->sending_pending = log->open_pending;
    log->open_pending = NULL;
    log->stored_bytes = 0;
    log->commits_sent++;
    log->sending_writes = log->open_writes;
    log->open_writes = 0;
    log->began_ns = now_ns(log->cluster);
    send_record(log);
}

void own_log_trim(struct own_log *log, uint64_t sequence) {
    /* To JetStream, "before 1" would mean all. */
    if (sequence > 1)
        stream_purge(log->cluster->link, &log->upkeep, log->stream, NULL, sequence, ignore_answer);
}
