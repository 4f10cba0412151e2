#include "api/branding/visits.h"

#include "base/alloc.h"
#include "base/json_read.h"
#include "base/rate.h"

#include <stdlib.h>

enum { PATIENCE_MS = 150, MAX_LOOKUPS = 128, MAX_LOOKUPS_AN_ADDRESS = 8 };

/* As for a `join`: a public room that is empty is in no lobby, and is known only by its code. */
static const struct rate_rule MISSES_AN_ADDRESS = {.burst = 60, .interval_ms = 2000};

struct lookup {
    enum { LOOKUP_FREE, LOOKUP_WAITING, LOOKUP_OVERDUE } stage;
    struct visit visit;
    uint64_t address;
    int64_t due_ms;
    bool is_secret;
};

struct visits {
    const struct branding_settings *settings;
    const struct branding_ports *ports;
    visit_answer *answer;
    void *context;
    struct rate_table *misses;
    int64_t due_ms;
    struct lookup lookups[MAX_LOOKUPS];
};

struct visits *visits_create(const struct branding_settings *settings,
                             const struct branding_ports *ports, visit_answer *answer,
                             void *context) {
    struct visits *visits = alloc_zeroed(1, sizeof *visits);
    visits->settings = settings;
    visits->ports = ports;
    visits->answer = answer;
    visits->context = context;
    visits->misses = rate_table_create();
    visits->due_ms = INT64_MAX;
    return visits;
}

void visits_destroy(struct visits *visits) {
    rate_table_destroy(visits->misses);
    free(visits);
}

static int64_t now_ms(const struct visits *visits) {
    return visits->ports->clock.steady_ms(visits->ports->clock.self);
}

static struct rate_bucket *misses_of(const struct visits *visits, uint64_t address) {
    return rate_table_numbered(visits->misses, 0, address);
}

static void answer_found(struct visits *visits, const struct visit *visit, uint64_t address,
                         const json_t *facts) {
    if (visit->link.kind != LINK_REPLAY && visits->settings->rate_limits)
        rate_refund(misses_of(visits, address), MISSES_AN_ADDRESS);
    visits->answer(visits->context, visit, facts);
}

static void on_stored(void *owner, uint64_t index, const json_t *facts) {
    struct visits *visits = owner;
    struct lookup *lookup = &visits->lookups[index];
    bool is_awaited = lookup->stage == LOOKUP_WAITING;
    if (is_awaited && json_object_get(facts, "game") && !lookup->is_secret)
        answer_found(visits, &lookup->visit, lookup->address, facts);
    else if (is_awaited)
        visits->answer(visits->context, &lookup->visit, NULL);
    lookup->stage = LOOKUP_FREE;
}

/* NULL if there is none, or if the store is already keeping this address waiting. */
static struct lookup *find_free_lookup(struct visits *visits, uint64_t address) {
    struct lookup *vacant = NULL;
    int own = 0;
    for (struct lookup *lookup = visits->lookups; lookup < visits->lookups + MAX_LOOKUPS;
         lookup++) {
        if (lookup->stage == LOOKUP_FREE)
            vacant = lookup;
        else if (lookup->address == address &&
                 (lookup->stage == LOOKUP_OVERDUE || ++own == MAX_LOOKUPS_AN_ADDRESS))
            return NULL;
    }
    return vacant;
}

static bool ask_store(struct visits *visits, const struct visit *visit, uint64_t address,
                      bool is_secret) {
    const struct branding_ports *ports = visits->ports;
    struct lookup *lookup = find_free_lookup(visits, address);
    if (!lookup)
        return false;
    static const char *const queries[] = {[LINK_ROOM] = "preview_room",
                                          [LINK_REPLAY] = "preview_match",
                                          [LINK_EVENT] = "preview_event"};
    enum link_kind kind = visit->link.kind;
    json_t *arguments =
        json_pack("{ss sI}", kind == LINK_REPLAY ? "match" : "code", visit->link.subject, "at",
                  (json_int_t)ports->clock.unix_ms(ports->clock.self));
    payer_write((struct payer){.address = address}, arguments);
    struct store_reply reply = {on_stored, visits, (uint64_t)(lookup - visits->lookups)};
    if (!ports->store.query(ports->store.self, queries[kind], arguments, reply))
        return false;
    *lookup =
        (struct lookup){LOOKUP_WAITING, *visit, address, now_ms(visits) + PATIENCE_MS, is_secret};
    if (lookup->due_ms < visits->due_ms)
        visits->due_ms = lookup->due_ms;
    return true;
}

/* It is given back if the code is right. */
static bool spend_miss(struct visits *visits, uint64_t address) {
    return !visits->settings->rate_limits ||
           rate_take(misses_of(visits, address), MISSES_AN_ADDRESS, 1, now_ms(visits));
}

static bool look_up_room(struct visits *visits, const struct visit *visit, uint64_t address) {
    if (!spend_miss(visits, address))
        return false;
    struct buffer text = {0};
    bool is_live = visits->ports->preview_room(visits->ports->rooms, visit->link.subject, &text);
    json_t *facts = text.length ? json_loadb(text.data, text.length, 0, NULL) : NULL;
    buffer_free(&text);
    /* For a private room too, or a quicker page would tell that it exists. */
    if (!facts)
        return ask_store(visits, visit, address, is_live);
    answer_found(visits, visit, address, facts);
    json_decref(facts);
    return true;
}

/* Whoever has played here is no chat's fetcher, and need not wait for tags that they never see. */
static bool has_cookie(const struct http_request *request) {
    for (int i = 0; i < COOKIE_COUNT; i++)
        if (request->cookies.list[i].token[0])
            return true;
    return false;
}

void visits_look_up(struct visits *visits, const struct visit *visit,
                    const struct http_request *request) {
    uint64_t address = payer_key(request->address);
    bool wanted = !visits->settings->members_only && !has_cookie(request);
    if (wanted && visit->link.kind == LINK_ROOM && look_up_room(visits, visit, address))
        return;
    if (wanted && visit->link.kind == LINK_REPLAY && ask_store(visits, visit, address, false))
        return;
    if (wanted && visit->link.kind == LINK_EVENT && spend_miss(visits, address) &&
        ask_store(visits, visit, address, false))
        return;
    visits->answer(visits->context, visit, NULL);
}

int64_t visits_turn(struct visits *visits) {
    if (visits->due_ms == INT64_MAX || now_ms(visits) < visits->due_ms)
        return visits->due_ms;
    visits->due_ms = INT64_MAX;
    for (struct lookup *lookup = visits->lookups; lookup < visits->lookups + MAX_LOOKUPS;
         lookup++) {
        if (lookup->stage != LOOKUP_WAITING)
            continue;
        if (lookup->due_ms <= now_ms(visits)) {
            lookup->stage = LOOKUP_OVERDUE;
            visits->answer(visits->context, &lookup->visit, NULL);
        } else if (lookup->due_ms < visits->due_ms) {
            visits->due_ms = lookup->due_ms;
        }
    }
    return visits->due_ms;
}
