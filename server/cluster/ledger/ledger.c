#include "cluster/ledger/ledger.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/json_write.h"
#include "base/log.h"
#include "cluster/ledger/effects.h"
#include "cluster/nats/follower.h"
#include "store/replica.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_WAITING_QUERIES = 32768 };

static const char append_operation[] = "append";

/* A write or a query on its way. */
struct entry {
    struct entry *next;
    const char *operation;
    json_t *arguments;
    struct store_reply reply;
    struct pending_write *pending;
    bool as_write;
    uint64_t due; /* What a query waits for: a follower_check, then a local commit. */
};

struct entries {
    struct entry *first, *last;
    size_t count;
};

struct ledger {
    struct cluster *cluster;
    struct follower follower;
    /* One record is in flight at a time, which keeps this node's writes in order. */
    struct entries unsent, in_flight, applying;
    struct entries queries, checked_queries;
    struct link_call publish;
    uint64_t resend_check;
    uint64_t applied, marked, committed; /* Positions. */
};

static void entries_add(struct entries *list, struct entry *entry) {
    entry->next = NULL;
    *(list->first ? &list->last->next : &list->first) = entry;
    list->last = entry;
    list->count++;
}

static struct entry *entries_take(struct entries *list) {
    struct entry *entry = list->first;
    if (entry) {
        list->first = entry->next;
        list->count--;
    }
    return entry;
}

static struct entry *new_entry(const char *operation, json_t *arguments, struct store_reply reply) {
    struct entry *entry = alloc_zeroed(1, sizeof *entry);
    *entry = (struct entry){.operation = operation, .arguments = arguments, .reply = reply};
    return entry;
}

static void free_entry(struct entry *entry) {
    json_decref(entry->arguments);
    pending_write_release(entry->pending);
    free(entry);
}

void ledger_write(struct ledger *ledger, const char *operation, json_t *arguments,
                  struct store_reply reply, struct pending_write *pending) {
    struct entry *entry = new_entry(operation, arguments, reply);
    entry->pending = pending;
    entries_add(&ledger->unsent, entry);
}

void ledger_await_last_write(struct ledger *ledger) {
    struct cluster *cluster = ledger->cluster;
    ledger->unsent.last->pending = pending_writes_add(&cluster->pending_writes, cluster->now_ms);
}

size_t ledger_fitting_rows(const char *rows, size_t length) {
    const char *end =
        length > PAYLOAD_BYTES ? memchr(rows + PAYLOAD_BYTES, '\n', length - PAYLOAD_BYTES) : NULL;
    return end ? (size_t)(end + 1 - rows) : length;
}

void ledger_write_journal(struct ledger *ledger, const char *match, const struct buffer *journal) {
    for (size_t sent = 0, length; sent < journal->length; sent += length) {
        length = ledger_fitting_rows(journal->data + sent, journal->length - sent);
        ledger_write(ledger, append_operation,
                     json_pack("{ss ss%}", "match", match, "rows", journal->data + sent, length),
                     (struct store_reply){0}, NULL);
    }
}

static void take_local_answer(void *owner, uint64_t is_own, const json_t *answer) {
    struct ledger *ledger = owner;
    struct entry *entry = entries_take(&ledger->applying);
    if (entry->reply.call)
        entry->reply.call(entry->reply.owner, entry->reply.id, answer);
    if (!is_own && !json_object_get(answer, "error"))
        effects_apply(ledger->cluster->hub, entry->operation, entry->arguments, answer);
    free_entry(entry);
}

/* `own` is this node's entry for the write, or NULL. */
static void apply_write(struct ledger *ledger, const json_t *write, struct entry *own) {
    const struct store_port *local = &ledger->cluster->ports.local;
    const char *name = json_string_value(json_array_get(write, 0));
    const json_t *arguments = json_array_get(write, 1);
    if (strcmp(name, append_operation) == 0) {
        const char *rows = json_text_at(arguments, "rows");
        local->append(local->self, json_text_at(arguments, "match"), rows, strlen(rows));
        if (own)
            free_entry(own);
        return;
    }
    const char *operation = replica_find_write(name);
    struct store_reply reply = {0};
    if (own || effects_follow(operation)) {
        entries_add(&ledger->applying,
                    own ? own : new_entry(operation, json_deep_copy(arguments), reply));
        reply = (struct store_reply){take_local_answer, ledger, own != NULL};
    }
    local->write(local->self, operation, json_deep_copy(arguments), reply);
}

static void check_record(const struct ledger *ledger, uint64_t sequence, const json_t *writes) {
    struct cluster *cluster = ledger->cluster;
    for (size_t i = 0; i < json_array_size(writes); i++) {
        const char *name = json_string_value(json_array_get(json_array_get(writes, i), 0));
        if (!name || (strcmp(name, append_operation) != 0 && !replica_find_write(name)))
            node_refuse_newer(cluster, "the ledger holds a write");
    }
    if (sequence != ledger->follower.position + 1)
        cluster->faulted =
            !refuse(&cluster->fault, "cluster_failing", NULL,
                    "this node fell behind a cut of the ledger; start it again to catch up");
}

static void take_record(struct follower *follower, uint64_t sequence, json_t *record) {
    struct ledger *ledger = CONTAINER_OF(follower, struct ledger, follower);
    const json_t *writes = json_object_get(record, "writes");
    if (!ledger->cluster->faulted)
        check_record(ledger, sequence, writes);
    if (ledger->cluster->faulted)
        return;
    bool is_own = ledger->in_flight.first &&
                  strcmp(json_text_at(record, "id"), ledger->publish.header_value) == 0;
    for (size_t i = 0; i < json_array_size(writes); i++)
        apply_write(ledger, json_array_get(writes, i),
                    is_own ? entries_take(&ledger->in_flight) : NULL);
    if (is_own) {
        link_cancel(&ledger->publish);
        ledger->resend_check = 0;
    }
    ledger->applied = sequence;
}

struct ledger *ledger_create(struct cluster *cluster) {
    struct ledger *ledger = alloc_zeroed(1, sizeof *ledger);
    ledger->cluster = cluster;
    ledger->applied = ledger->marked = ledger->committed = cluster->joined_at_position;
    ledger->follower = (struct follower){.link = cluster->link,
                                         .stream = LEDGER_STREAM,
                                         .position = cluster->joined_at_position,
                                         .take = take_record};
    follower_check(&ledger->follower);
    return ledger;
}

void ledger_destroy(struct ledger *ledger) {
    struct entries *lists[] = {&ledger->unsent, &ledger->in_flight, &ledger->applying,
                               &ledger->queries, &ledger->checked_queries};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (struct entry *entry; (entry = entries_take(lists[i]));)
            free_entry(entry);
    follower_stop(&ledger->follower);
    link_cancel(&ledger->publish);
    free(ledger);
}

void ledger_see(struct ledger *ledger, uint64_t sequence, const char *data, size_t length) {
    follower_see(&ledger->follower, sequence, data, length);
}

/* A record counts as stored when it comes back in the stream. JetStream drops duplicates only for a
 * while, so one that got no answer is sent again only after the stream has been read to its end. */
static void take_acknowledgement(struct link_call *call, const json_t *answer) {
    struct ledger *ledger = CONTAINER_OF(call, struct ledger, publish);
    if (answer)
        follower_learn_of(&ledger->follower, (uint64_t)json_int_at(answer, "seq"));
    ledger->resend_check = answer ? 0 : follower_check(&ledger->follower);
}

static void refuse_too_large(struct ledger *ledger, struct entry *entry) {
    log_error("a write to the ledger (%s) is larger than a message of NATS, and is refused",
              entry->operation);
    json_t *refusal = json_pack("{s{ss ss}}", "error", "code", "internal", "message",
                                "the server met an error; see its log");
    if (entry->reply.call)
        entry->reply.call(entry->reply.owner, entry->reply.id, refusal);
    json_decref(refusal);
    free_entry(entry);
    ledger->cluster->has_work = true;
}

/* False if it has to wait for the next record. */
static bool add_first_write(struct ledger *ledger, struct buffer *out) {
    size_t length_before = out->length;
    json_write_array(out, NULL);
    json_write_text(out, NULL, ledger->unsent.first->operation);
    json_write_value(out, NULL, ledger->unsent.first->arguments);
    json_end_array(out);
    if (out->length < MESSAGE_LIMIT_BYTES) {
        entries_add(&ledger->in_flight, entries_take(&ledger->unsent));
        return true;
    }
    out->length = length_before;
    if (ledger->in_flight.first)
        return false;
    refuse_too_large(ledger, entries_take(&ledger->unsent));
    return true;
}

static void send_record(struct ledger *ledger) {
    struct cluster *cluster = ledger->cluster;
    struct link_call *call = &ledger->publish;
    struct buffer *out = stream_begin_publish(call, LEDGER_SUBJECT, "");
    call->once = true;
    call->header = "Nats-Msg-Id";
    snprintf(call->header_value, sizeof call->header_value, "%s.%" PRIu64, cluster->node,
             ++cluster->last_serial);
    json_write_object(out, NULL);
    json_write_text(out, "id", call->header_value);
    json_write_array(out, "writes");
    while (ledger->unsent.first && out->length < PAYLOAD_BYTES && add_first_write(ledger, out))
        continue;
    json_end_array(out);
    json_end_object(out);
    if (ledger->in_flight.first)
        link_call(cluster->link, call, take_acknowledgement);
}

bool ledger_query(struct ledger *ledger, const char *operation, json_t *arguments,
                  struct store_reply reply, bool as_write) {
    if (ledger->queries.count + ledger->checked_queries.count >= MAX_WAITING_QUERIES && !as_write) {
        json_decref(arguments);
        return false;
    }
    struct entry *entry = new_entry(operation, arguments, reply);
    entry->as_write = as_write;
    entry->due = follower_check(&ledger->follower);
    entries_add(&ledger->queries, entry);
    return true;
}

static void run_query(struct ledger *ledger, struct entry *entry) {
    const struct store_port *local = &ledger->cluster->ports.local;
    if (entry->as_write) {
        local->write(local->self, entry->operation, entry->arguments, entry->reply);
    } else if (!local->query(local->self, entry->operation, entry->arguments, entry->reply)) {
        json_t *busy = json_pack("{s{ss ss}}", "error", "code", "busy", "message",
                                 "the server is busy; try again in a moment");
        entry->reply.call(entry->reply.owner, entry->reply.id, busy);
        json_decref(busy);
        ledger->cluster->has_work = true;
    }
    free(entry);
}

static void run_unless_as_write(struct ledger *ledger, struct entries *list) {
    for (size_t count = list->count; count > 0; count--) {
        struct entry *entry = entries_take(list);
        if (entry->as_write)
            entries_add(list, entry);
        else
            run_query(ledger, entry);
    }
}

static void run_queries(struct ledger *ledger) {
    const struct store_port *local = &ledger->cluster->ports.local;
    struct entries *checked = &ledger->checked_queries;
    while (ledger->queries.first && ledger->queries.first->due <= ledger->follower.checks_passed) {
        struct entry *entry = entries_take(&ledger->queries);
        entry->due = local->written(local->self);
        entries_add(checked, entry);
    }
    while (checked->first && checked->first->due <= local->committed(local->self))
        run_query(ledger, entries_take(checked));
    if (ledger->cluster->failing) {
        run_unless_as_write(ledger, checked);
        run_unless_as_write(ledger, &ledger->queries);
    }
}

static void note_committed(void *ledger, uint64_t position, const json_t *answer) {
    (void)answer;
    ((struct ledger *)ledger)->committed = position;
}

void ledger_end_turn(struct ledger *ledger) {
    struct cluster *cluster = ledger->cluster;
    const struct store_port *local = &cluster->ports.local;
    if (ledger->marked != ledger->applied) {
        ledger->marked = ledger->applied;
        local->write(
            local->self, "mark_ledger",
            json_pack("{ss sI}", "cluster", cluster->id, "position", (json_int_t)ledger->marked),
            (struct store_reply){note_committed, ledger, ledger->marked});
    }
    follower_pause(&ledger->follower, local->failing(local->self));
    if (ledger->resend_check && ledger->resend_check <= ledger->follower.checks_passed) {
        ledger->resend_check = 0;
        link_call(cluster->link, &ledger->publish, take_acknowledgement);
    }
    run_queries(ledger);
    if (!ledger->in_flight.first && ledger->unsent.first)
        send_record(ledger);
    follower_flush(&ledger->follower);
}

uint64_t ledger_position(const struct ledger *ledger) {
    return ledger->committed;
}
