#include "cluster/rooms/dead_logs.h"

#include "base/alloc.h"
#include "base/log.h"
#include "cluster/nats/bulk_reader.h"

#include <stdlib.h>

/* A NATS server that has just started may deny a stream that it has. */
enum { RETRY_MS = 200, DENIALS_TO_BELIEVE = 150, KEEP_MS = 15000 };

struct dead_log {
    struct dead_logs *logs;
    char node[ID_SIZE], stream[LOG_NAME_SIZE];
    struct log_contents contents;
    uint64_t position;
    int denials;
    bool is_read;
    struct link_call call;
    struct bulk_reader reader;
    struct timer timer;
};

struct dead_logs {
    struct cluster *cluster;
    struct map by_node;
    uint64_t count_read;
};

struct dead_logs *dead_logs_create(struct cluster *cluster) {
    struct dead_logs *logs = alloc_zeroed(1, sizeof *logs);
    logs->cluster = cluster;
    return logs;
}

static void free_log(void *value) {
    struct dead_log *log = value;
    link_cancel(&log->call);
    bulk_reader_stop(&log->reader);
    timers_cancel(&log->logs->cluster->timers, &log->timer);
    log_contents_free(&log->contents);
    free(log);
}

void dead_logs_destroy(struct dead_logs *logs) {
    map_free(&logs->by_node, free_log);
    free(logs);
}

static void forget(struct timer *timer) {
    struct dead_log *log = CONTAINER_OF(timer, struct dead_log, timer);
    free_log(map_remove_text(&log->logs->by_node, log->node));
}

static void finish_reading(struct dead_log *log) {
    bulk_reader_stop(&log->reader);
    log->is_read = true;
    log->logs->count_read++;
    node_set_timer(log->logs->cluster, &log->timer, KEEP_MS, forget);
}

static void look_for_stream(struct timer *timer);

static void try_again(struct dead_log *log) {
    node_set_timer(log->logs->cluster, &log->timer, RETRY_MS, look_for_stream);
}

static void take_break(struct bulk_reader *reader) {
    try_again(CONTAINER_OF(reader, struct dead_log, reader));
}

static void take_record(struct bulk_reader *reader, uint64_t sequence, const char *data,
                        size_t length) {
    struct dead_log *log = CONTAINER_OF(reader, struct dead_log, reader);
    log->position = sequence;
    enum log_reading reading = log_contents_take(&log->contents, data, length);
    if (reading == LOG_HAS_ENDED) {
        finish_reading(log);
    } else if (reading == LOG_IS_NEWER) {
        bulk_reader_stop(reader);
        node_refuse_newer(log->logs->cluster, "another node's log holds a record");
    }
}

static void take_fence(struct link_call *call, const json_t *answer) {
    struct dead_log *log = CONTAINER_OF(call, struct dead_log, call);
    if (stream_answer_error(answer))
        try_again(log);
    else
        bulk_reader_start(&log->reader, call->link, log->stream, log->position + 1, take_record,
                          take_break);
}

static void take_stream(struct link_call *call, const json_t *answer) {
    struct dead_log *log = CONTAINER_OF(call, struct dead_log, call);
    int64_t error = stream_answer_error(answer);
    log->denials = error == ANSWER_NO_STREAM ? log->denials + 1 : 0;
    if (log->denials == DENIALS_TO_BELIEVE) {
        log_error("JetStream has no stream %s; any rooms that it held are lost", log->stream);
        log_contents_free(&log->contents);
        finish_reading(log);
    } else if (error) {
        try_again(log);
    } else {
        log_write_head(stream_begin_publish(call, LOG_SUBJECTS, log->node), LOG_FENCE, 0);
        call->once = call->takes_errors = true;
        link_call(call->link, call, take_fence);
    }
}

static void look_for_stream(struct timer *timer) {
    struct dead_log *log = CONTAINER_OF(timer, struct dead_log, timer);
    stream_look_for(log->logs->cluster->link, &log->call, log->stream, take_stream);
}

const struct log_contents *dead_logs_get(struct dead_logs *logs, const char *node) {
    struct dead_log *log = map_get_text(&logs->by_node, node);
    if (!log) {
        log = alloc_zeroed(1, sizeof *log);
        log->logs = logs;
        text_copy(log->node, sizeof log->node, node);
        names_write_log(log->node, log->stream);
        map_add_text(&logs->by_node, log->node, log);
        look_for_stream(&log->timer);
    }
    if (!log->is_read)
        return NULL;
    node_set_timer(logs->cluster, &log->timer, KEEP_MS, forget);
    return &log->contents;
}

uint64_t dead_logs_count_read(const struct dead_logs *logs) {
    return logs->count_read;
}
