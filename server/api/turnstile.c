#include "api/turnstile.h"

enum { RETRY_MS = 50 };

static int64_t now_ns(const struct call *call) {
    return call->api->ports.clock.fine_ns(call->api->ports.clock.self);
}

static void leave(struct call *call);

static void let_through(struct turnstile *turnstile) {
    struct call *call;
    while (turnstile->places > 0 && (call = fair_queue_take(&turnstile->waiting))) {
        const struct api_ports *ports = &call->api->ports;
        enum http_reader reader = ports->http.reader(ports->http.self, call->id);
        call->on_trial = reader == HTTP_READER_BEHIND;
        call->held_back = call->on_trial && call->is_large;
        if (reader == HTTP_READER_GONE) {
            call_answer(call, 503, NULL);
        } else if (call->held_back) {
            int64_t due_ms = ports->clock.steady_ms(ports->clock.self) + RETRY_MS;
            if (due_ms < call->api->turnstiles_due_ms)
                call->api->turnstiles_due_ms = due_ms;
        } else {
            turnstile->places--;
            call->began_ns = now_ns(call);
            call->afterwards = leave;
            call->next(call, NULL);
        }
    }
}

static void leave(struct call *call) {
    struct turnstile *turnstile = call->turnstile;
    turnstile->places++;
    fair_queue_charge(&turnstile->waiting, call->payer, now_ns(call) - call->began_ns);
    let_through(turnstile);
}

void turnstile_enter(struct turnstile *turnstile, struct call *call, call_step *next) {
    call->turnstile = turnstile;
    call->next = next;
    fair_queue_add(&turnstile->waiting, call->payer, call);
    let_through(turnstile);
}

void turnstile_rejoin(struct call *call, call_step *next) {
    call->afterwards = NULL;
    leave(call);
    turnstile_enter(call->turnstile, call, next);
}

void turnstile_send_back(struct call *call, call_step *again) {
    call->is_large = true;
    turnstile_rejoin(call, again);
}

static void queue_again(void *value, void *context) {
    (void)context;
    struct call *call = value;
    if (call->held_back)
        fair_queue_add(&call->turnstile->waiting, call->payer, call);
    call->held_back = false;
}

void turnstiles_retry(struct api *api) {
    api->turnstiles_due_ms = INT64_MAX;
    map_each(&api->calls, queue_again, NULL);
    let_through(&api->replays);
    let_through(&api->exports);
}
