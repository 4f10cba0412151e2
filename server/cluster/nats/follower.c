#include "cluster/nats/follower.h"

#include "base/alloc.h"
#include "base/json_read.h"

enum { EARLY_MAX_BYTES = 16 << 20, FAR_BEHIND = 64 };

static void take(struct follower *follower, uint64_t sequence, json_t *record) {
    follower->take(follower, sequence, record);
    follower->position = sequence;
    json_decref(record);
}

static void forget_early(struct follower *follower) {
    json_decref(follower->early);
    follower->early = NULL;
    follower->early_bytes = 0;
}

/* Keeps records that arrive while earlier ones are still being fetched. A fetch takes a round trip
 * for each record, so fetching alone would never catch up with a busy stream. */
static void keep_early(struct follower *follower, uint64_t sequence, json_t *record, size_t bytes) {
    if (sequence != follower->first_early + json_array_size(follower->early) ||
        follower->early_bytes > EARLY_MAX_BYTES)
        forget_early(follower);
    if (!follower->early) {
        follower->early = json_array();
        follower->first_early = sequence;
    }
    json_array_append_new(follower->early, record);
    follower->early_bytes += bytes;
}

static void take_early(struct follower *follower) {
    if (!follower->early || follower->paused || follower->first_early > follower->position + 1)
        return;
    for (json_t *record; (record = json_array_get(follower->early,
                                                  follower->position + 1 - follower->first_early));)
        take(follower, follower->position + 1, json_incref(record));
    forget_early(follower);
}

static void catch_up(struct follower *follower);

static void take_fetched(struct link_call *call, const json_t *answer) {
    struct follower *follower = CONTAINER_OF(call, struct follower, fetch);
    uint64_t sequence = stream_answer_sequence(answer);
    if (sequence > follower->position && !follower->paused) {
        take(follower, sequence, stream_answer_record(answer));
    } else if (sequence == 0) {
        /* No record is left: those that were known of when this fetch began have expired. */
        uint64_t asked_end = follower->fetch_end;
        if (follower->known_end <= asked_end)
            follower->known_end = follower->position;
        if (follower->check_end <= asked_end)
            follower->check_end = follower->position;
    }
    catch_up(follower);
}

static void take_in_bulk(struct bulk_reader *reader, uint64_t sequence, const char *data,
                         size_t length) {
    struct follower *follower = CONTAINER_OF(reader, struct follower, reader);
    if (sequence > follower->position)
        take(follower, sequence, json_loadb(length ? data : "", length, 0, NULL));
    catch_up(follower);
}

static void go_on_singly(struct bulk_reader *reader) {
    struct follower *follower = CONTAINER_OF(reader, struct follower, reader);
    follower->single_fetches = FAR_BEHIND;
    catch_up(follower);
}

static void fetch(struct follower *follower) {
    if (follower->reads_in_bulk && follower->single_fetches == 0 &&
        follower->known_end - follower->position > FAR_BEHIND) {
        bulk_reader_start(&follower->reader, follower->link, follower->stream,
                          follower->position + 1, take_in_bulk, go_on_singly);
        return;
    }
    follower->single_fetches -= follower->single_fetches > 0;
    follower->fetch_end = follower->known_end;
    stream_read_next(follower->link, &follower->fetch, follower->stream, ">",
                     follower->position + 1, take_fetched);
}

static void catch_up(struct follower *follower) {
    take_early(follower);
    if (follower->position >= follower->check_end)
        follower->checks_passed = follower->checks_measured;
    if (follower->position >= follower->known_end || follower->paused)
        bulk_reader_stop(&follower->reader);
    else if (!follower->fetch.id && !follower->reader.link)
        fetch(follower);
}

void follower_learn_of(struct follower *follower, uint64_t sequence) {
    if (sequence > follower->known_end)
        follower->known_end = sequence;
    catch_up(follower);
}

void follower_see(struct follower *follower, uint64_t sequence, const char *data, size_t length) {
    if (sequence <= follower->position)
        return;
    json_t *record = json_loadb(length ? data : "", length, 0, NULL);
    if (sequence == follower->position + 1 && !follower->paused)
        take(follower, sequence, record);
    else if (record)
        keep_early(follower, sequence, record, length);
    follower_learn_of(follower, sequence);
}

void follower_pause(struct follower *follower, bool paused) {
    follower->paused = paused;
    catch_up(follower);
}

uint64_t follower_check(struct follower *follower) {
    follower->checks_asked = follower->checks_sent + 1;
    return follower->checks_asked;
}

static void take_measure(struct link_call *call, const json_t *answer) {
    struct follower *follower = CONTAINER_OF(call, struct follower, measure);
    follower->checks_measured = follower->checks_sent;
    follower->check_end = (uint64_t)json_int_at(json_object_get(answer, "state"), "last_seq");
    follower_learn_of(follower, follower->check_end);
}

void follower_flush(struct follower *follower) {
    if (follower->checks_asked == follower->checks_sent ||
        follower->checks_passed < follower->checks_sent)
        return;
    follower->checks_sent = follower->checks_asked;
    stream_measure(follower->link, &follower->measure, follower->stream, take_measure);
}

void follower_stop(struct follower *follower) {
    forget_early(follower);
    bulk_reader_stop(&follower->reader);
    link_cancel(&follower->fetch);
    link_cancel(&follower->measure);
}
