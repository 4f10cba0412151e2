#include "api/event_codes.h"

#include "base/calendar.h"

static const char WRONG_CODES[] = "wrong codes";
static const struct rate_rule WRONG_CODES_AN_ADDRESS = {.burst = 600, .interval_ms = 2000};

/* Its `full_at_ms` is when the address forgets that event. */
static struct rate_bucket *acquaintance(const struct call *call) {
    return rate_table_numbered(call->api->known_events, call->payer.address,
                               payer_key(json_text_at(call->notes, "code")));
}

static int64_t steady_ms(const struct call *call) {
    return call->api->ports.clock.steady_ms(call->api->ports.clock.self);
}

void event_codes_remember(struct call *call) {
    acquaintance(call)->full_at_ms = steady_ms(call) + DAY_MS;
}

static bool spend_guess(struct call *call) {
    return call_spend(call, WRONG_CODES, call->address, WRONG_CODES_AN_ADDRESS);
}

static bool may_ask(struct call *call) {
    return call_can_spend(call, WRONG_CODES, call->address, WRONG_CODES_AN_ADDRESS) ||
           acquaintance(call)->full_at_ms > steady_ms(call) || spend_guess(call);
}

static void on_answer(struct call *call, const json_t *answer) {
    const json_t *error = json_object_get(answer, "error");
    if (strcmp(json_text_at(error, "code"), "no_such_event") == 0 && !spend_guess(call))
        return;
    if (error) {
        call_fail(call, json_text_at(error, "code"), json_text_at(error, "field"),
                  json_text_at(error, "message"));
        return;
    }
    event_codes_remember(call);
    call->after_code(call, answer);
}

void event_codes_query(struct call *call, const char *operation, call_step *next) {
    char code[ROOM_CODE_SIZE];
    if (!hub_parse_code(call->subject, code)) {
        call_fail(call, "no_such_event", NULL,
                  "no such event: a code has 6 letters and digits, and no 0, 1, I, L, O or U");
        return;
    }
    json_object_set_new(call->notes, "code", json_string(code));
    if (!may_ask(call))
        return;
    call->after_code = next;
    call->takes_refusal = true;
    call_query(call, operation, json_incref(call->notes), on_answer);
}
