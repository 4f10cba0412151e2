#include "cluster/nats/link.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/log.h"
#include "base/map.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CALL_TIMEOUT_MS = 1500, RETRY_PAUSE_MS = 200 };

struct link {
    struct transport transport;
    struct link_handlers handlers;
    char inbox[SUBJECT_SIZE];
    struct timers *timers;
    const int64_t *now_ms;
    struct map calls, listeners;
    uint64_t last_call;
    int64_t last_complaint;
};

struct link *link_open(struct transport transport, const char *process,
                       struct link_handlers handlers, struct timers *timers,
                       const int64_t *now_ms) {
    struct link *link = alloc_zeroed(1, sizeof *link);
    *link = (struct link){
        .transport = transport, .handlers = handlers, .timers = timers, .now_ms = now_ms};
    names_write_inbox(process, link->inbox);
    return link;
}

void link_close(struct link *link) {
    map_free(&link->calls, NULL);
    map_free(&link->listeners, NULL);
    free(link);
}

bool link_is_connected(const struct link *link) {
    return link->transport.is_connected(link->transport.self);
}

void link_flush(struct link *link) {
    link->transport.flush(link->transport.self);
}

void link_relay(struct link *link, const char *node, const char *data, size_t length) {
    char subject[SUBJECT_SIZE];
    snprintf(subject, sizeof subject, PROCESS_SUBJECTS "%.*s.relay", PROCESS_ID_LENGTH, node);
    link->transport.send(
        link->transport.self,
        &(struct nats_message){.subject = subject, .data = data, .length = length});
}

void link_listen(struct link *link, struct link_listener *listener) {
    map_add_text(&link->listeners, listener->consumer, listener);
}

void link_stop_listening(struct link *link, struct link_listener *listener) {
    map_remove_text(&link->listeners, listener->consumer);
    listener->consumer[0] = '\0';
}

static void end_call(struct link_call *call) {
    map_remove(&call->link->calls, &call->id, sizeof call->id);
    timers_cancel(call->link->timers, &call->timer);
    call->id = 0;
}

void link_cancel(struct link_call *call) {
    if (call->id)
        end_call(call);
    buffer_free(&call->data);
}

static void send_call(struct link_call *call);

static void time_out(struct timer *timer) {
    struct link_call *call = CONTAINER_OF(timer, struct link_call, timer);
    if (call->once && call->is_sent) {
        end_call(call);
        call->done(call, NULL);
    } else {
        send_call(call);
    }
}

static void send_call(struct link_call *call) {
    struct link *link = call->link;
    char reply[2 * SUBJECT_SIZE];
    snprintf(reply, sizeof reply, "%s%" PRIu64, link->inbox, call->id);
    link->transport.send(link->transport.self,
                         &(struct nats_message){.subject = call->subject,
                                                .reply = reply,
                                                .data = call->data.data,
                                                .length = call->data.length,
                                                .header = call->header,
                                                .header_value = call->header_value,
                                                .rolls_up = call->rolls_up});
    call->is_sent = true;
    timers_set(link->timers, &call->timer,
               *link->now_ms + (link_is_connected(link) ? CALL_TIMEOUT_MS : RETRY_PAUSE_MS),
               time_out);
}

void link_call_later(struct link *link, struct link_call *call,
                     void (*done)(struct link_call *call, const json_t *answer)) {
    if (call->id)
        end_call(call);
    call->link = link;
    call->done = done;
    call->is_sent = false;
    call->id = ++link->last_call;
    map_add(&link->calls, &call->id, sizeof call->id, call);
    timers_set(link->timers, &call->timer, *link->now_ms + RETRY_PAUSE_MS, time_out);
}

void link_call(struct link *link, struct link_call *call,
               void (*done)(struct link_call *call, const json_t *answer)) {
    link_call_later(link, call, done);
    send_call(call);
}

/* No responders, no leader yet and a full disk are all temporary, so the call is made again. */
static void answer_call(struct link *link, uint64_t id, const char *data, size_t length) {
    struct link_call *call = map_get(&link->calls, &id, sizeof id);
    if (!call)
        return;
    json_t *answer = length ? json_loadb(data, length, 0, NULL) : NULL;
    const json_t *error = json_object_get(answer, "error");
    int64_t code = json_int_at(error, "err_code");
    if (call->takes_errors ||
        (answer && (!error || code == ANSWER_WRONG_SEQUENCE || code == ANSWER_NO_MESSAGE))) {
        end_call(call);
        call->done(call, answer);
    } else {
        if (error && code != link->last_complaint)
            log_warning("JetStream refuses for now: %s", json_text_at(error, "description"));
        link->last_complaint = code;
        timers_set(link->timers, &call->timer, *link->now_ms + RETRY_PAUSE_MS, time_out);
    }
    json_decref(answer);
}

/* A consumer's record has for its reply subject
 * $JS.ACK.STREAM.CONSUMER.TRIES.SEQUENCE.COUNT.TIME.LEFT, where newer servers may put a domain and
 * an account before the stream. */
static void take_consumed(struct link *link, const struct nats_message *message) {
    enum { SHORT_FORM = 9, MAX_TOKENS = 12 };
    const char *tokens[MAX_TOKENS];
    int count = 0;
    for (const char *at = message->reply; at && count < MAX_TOKENS; at = strchr(at, '.'))
        tokens[count++] = at += *at == '.';
    if (count < SHORT_FORM)
        return;
    const char **consumer = tokens + (count == SHORT_FORM ? 3 : 5);
    struct link_listener *listener =
        map_get(&link->listeners, consumer[0], (size_t)(consumer[1] - consumer[0] - 1));
    if (listener)
        listener->take(listener, strtoull(consumer[3], NULL, 10), strtoull(consumer[2], NULL, 10),
                       message->data, message->length);
}

static void dispatch(void *context, const struct nats_message *message) {
    struct link *link = context;
    const struct link_handlers *handlers = &link->handlers;
    size_t prefix = strlen(link->inbox);
    if (message->stream)
        handlers->seen(handlers->self, message->stream, message->sequence, message->data,
                       message->length);
    else if (strncmp(message->subject, link->inbox, prefix) != 0)
        take_consumed(link, message);
    else if (strcmp(message->subject + prefix, "relay") == 0)
        handlers->relayed(handlers->self, message->data, message->length);
    else
        answer_call(link, strtoull(message->subject + prefix, NULL, 10), message->data,
                    message->length);
}

void link_deliver(struct link *link) {
    link->transport.deliver(link->transport.self, dispatch, link);
}
