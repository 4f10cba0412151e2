#include "api/guesses.h"

#include <stdlib.h>

static const char FOR_ACCOUNT[] = "failed log-ins for this account";
static const char FROM_ADDRESS[] = "failed log-ins from this address";
static const struct rate_rule AN_ACCOUNT = {.burst = 10, .interval_ms = 30000};
static const struct rate_rule AN_ADDRESS = {.burst = 40, .interval_ms = 6000};

/* Right guesses are refunded, so many friends who log in at once use up the count only briefly. */
static bool waits_for_refunds(struct call *call) {
    return holdings_of(&call->api->open_guesses, call->payer.address) > 0 &&
           !call_can_spend(call, FROM_ADDRESS, call->address, AN_ADDRESS);
}

static void end_guess(struct call *ended);

static void begin_guess(struct call *call) {
    if (!call_spend(call, FROM_ADDRESS, call->address, AN_ADDRESS))
        return;
    holdings_change(&call->api->open_guesses, call->payer.address, 1);
    call->afterwards = end_guess;
    call->next(call, NULL);
}

static void end_guess(struct call *ended) {
    struct fair_queue *waiting = &ended->api->waiting_guesses;
    holdings_change(&ended->api->open_guesses, ended->payer.address, -1);
    struct call *call;
    while ((call = fair_queue_heaviest(waiting, ended->payer, FAIR_ADDRESS)) &&
           !waits_for_refunds(call)) {
        fair_queue_remove(waiting, call->waiting_guess);
        begin_guess(call);
    }
}

void guesses_count_for_address(struct call *call, call_step *next) {
    call->next = next;
    if (waits_for_refunds(call))
        call->waiting_guess = fair_queue_add(&call->api->waiting_guesses,
                                             (struct payer){.address = call->payer.address}, call);
    else
        begin_guess(call);
}

/* Takes `key`. */
static bool count_for_account(struct call *call, json_t *key) {
    json_object_set_new(call->notes, "guessed", key);
    return call_spend(call, FOR_ACCOUNT, json_text_at(call->notes, "guessed"), AN_ACCOUNT);
}

bool guesses_count_for_login(struct call *call, const char *login, const json_t *secrets) {
    if (json_bool_at(secrets, "usual_address"))
        return count_for_account(
            call, json_sprintf("from %s %s", call->address,
                               json_text_at(json_object_get(secrets, "player"), "id")));
    char *folded = text_folded(login);
    json_t *key = json_sprintf("login %s", folded ? folded : "");
    free(folded);
    return count_for_account(call, key);
}

bool guesses_count_for_caller(struct call *call) {
    return call_spend(call, FROM_ADDRESS, call->address, AN_ADDRESS) &&
           count_for_account(call, json_sprintf("caller %s", call->player.id));
}

void guesses_refund(struct call *call) {
    call_refund(call, FROM_ADDRESS, call->address, AN_ADDRESS);
    if (json_object_get(call->notes, "guessed"))
        call_refund(call, FOR_ACCOUNT, json_text_at(call->notes, "guessed"), AN_ACCOUNT);
}
