#include "cluster/nats/append.h"

#include "base/alloc.h"
#include "base/json_read.h"

#include <inttypes.h>

enum { MAX_DOUBTS = 15 };

static void take_acknowledgement(struct link_call *call, const json_t *answer);

static void expect_last(struct append *append) {
    append->publish.header = "Nats-Expected-Last-Subject-Sequence";
    snprintf(append->publish.header_value, sizeof append->publish.header_value, "%" PRIu64,
             append->last);
}

static void take_verdict(struct link_call *call, const json_t *answer) {
    struct append *append = CONTAINER_OF(call, struct append, check);
    /* It may be the last because it was sent twice, and stored twice. */
    json_t *record = stream_answer_record(answer);
    bool is_last = strcmp(json_text_at(record, "id"), append->id) == 0;
    json_decref(record);
    append->found = stream_answer_sequence(answer);
    if (is_last)
        append->last = append->found;
    append->done(append, is_last);
}

static void take_fence(struct link_call *call, const json_t *answer);

static void send_fence(struct append_fence *fence, struct link *link) {
    if (fence->call.id || !fence->waiting)
        return;
    fence->covered = fence->waiting;
    fence->waiting = NULL;
    buffer_append_text(stream_begin_publish(&fence->call, FENCE_SUBJECT, ""), "{}");
    fence->call.rolls_up = true;
    link_call(link, &fence->call, take_fence);
}

static void take_fence(struct link_call *call, const json_t *answer) {
    (void)answer;
    struct append_fence *fence = CONTAINER_OF(call, struct append_fence, call);
    for (struct append *append = fence->covered; append; append = append->next_fenced) {
        append->fence = NULL;
        stream_read_last(call->link, &append->check, ROOMS_STREAM, append->publish.subject,
                         take_verdict);
    }
    fence->covered = NULL;
    send_fence(fence, call->link);
}

static void note_stored(struct append *append, uint64_t sequence) {
    append->last = sequence;
    memcpy(append->stored_id, append->id, sizeof append->id);
    if (!append->fence) {
        append->done(append, true);
        return;
    }
    append->next_fenced = append->fence->waiting;
    append->fence->waiting = append;
    send_fence(append->fence, append->publish.link);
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
    } else if ((sequence == append->last || (sequence < append->last && !append->fence)) &&
               append->doubts++ < MAX_DOUBTS) {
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
        stream_read_last(call->link, &append->check, ROOMS_STREAM, call->subject, take_last_record);
        return;
    }
    note_stored(append, (uint64_t)json_int_at(answer, "seq"));
}

void append_send(struct link *link, struct append *append, struct append_fence *fence,
                 void (*done)(struct append *append, bool stored)) {
    append->done = done;
    append->doubts = 0;
    append->fence = fence;
    expect_last(append);
    link_call(link, &append->publish, take_acknowledgement);
}

static void unlist(struct append **list, const struct append *append) {
    while (*list && *list != append)
        list = &(*list)->next_fenced;
    if (*list)
        *list = append->next_fenced;
}

void append_cancel(struct append *append) {
    if (append->fence) {
        unlist(&append->fence->waiting, append);
        unlist(&append->fence->covered, append);
    }
    link_cancel(&append->publish);
    link_cancel(&append->check);
}
