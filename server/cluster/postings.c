#include "cluster/postings.h"

#include "base/alloc.h"
#include "base/json_write.h"
#include "cluster/streams.h"

#include <stdlib.h>

enum { REFRESH_MS = DIRECTORY_TTL_MS * 2 / 5 };

struct posting {
    struct postings *postings;
    struct cluster *cluster;
    struct posting *next_changed;
    char key[2 * ID_SIZE];
    json_t *value;
    bool lasting, changed;
    struct hold *hold, *sent_hold;
    struct call put;
    struct timer refresh;
};

static void free_posting(void *value) {
    struct posting *posting = value;
    call_cancel(&posting->put);
    timers_cancel(&posting->cluster->timers, &posting->refresh);
    hold_release(posting->hold);
    hold_release(posting->sent_hold);
    json_decref(posting->value);
    free(posting);
}

static void queue(struct posting *posting) {
    posting->next_changed = posting->postings->changed;
    posting->postings->changed = posting;
}

static void mark_changed(struct posting *posting) {
    if (!posting->changed && !posting->put.id) {
        posting->postings->unstored++;
        queue(posting);
    }
    posting->changed = true;
}

static void refresh(struct timer *timer) {
    mark_changed(CONTAINER_OF(timer, struct posting, refresh));
}

static void take_acknowledgement(struct call *call, const json_t *answer) {
    (void)answer;
    struct posting *posting = CONTAINER_OF(call, struct posting, put);
    buffer_free(&call->data);
    hold_release(posting->sent_hold);
    posting->sent_hold = NULL;
    if (posting->changed) {
        queue(posting);
        return;
    }
    posting->postings->unstored--;
    if (posting->lasting)
        node_set_timer(posting->cluster, &posting->refresh, REFRESH_MS, refresh);
    else
        free_posting(map_remove_text(&posting->postings->by_key, posting->key));
}

void postings_put(struct postings *postings, struct cluster *cluster, const char *prefix,
                  const char *name, json_t *value, enum posting_kind kind) {
    struct posting fresh = {.postings = postings, .cluster = cluster};
    snprintf(fresh.key, sizeof fresh.key, "%s.%s", prefix, name);
    struct posting *posting = map_get_text(&postings->by_key, fresh.key);
    if (!posting) {
        posting = alloc_zeroed(1, sizeof *posting);
        *posting = fresh;
        map_add_text(&postings->by_key, posting->key, posting);
    }
    json_decref(posting->value);
    posting->value = value;
    posting->lasting = kind != POSTING_ONCE;
    if (kind == POSTING_AWAITED && !posting->hold)
        posting->hold = holds_add(&cluster->holds, cluster->now_ms);
    mark_changed(posting);
}

void postings_flush(struct postings *postings) {
    while (postings->changed) {
        struct posting *posting = postings->changed;
        postings->changed = posting->next_changed;
        posting->changed = false;
        posting->sent_hold = posting->hold;
        posting->hold = NULL;
        json_write_value(stream_begin_publish(&posting->put, DIRECTORY_SUBJECTS, posting->key),
                         NULL, posting->value);
        link_call(posting->cluster->link, &posting->put, take_acknowledgement);
    }
}

void postings_clear(struct postings *postings) {
    map_free(&postings->by_key, free_posting);
    *postings = (struct postings){0};
}
