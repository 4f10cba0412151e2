#include "rooms/common/allowances.h"

enum { RATE_PLAYER_STORAGE = RATE_WRONG_CODES + 1, RATE_ADDRESS_STORAGE, RATE_LEAN_STORAGE };
enum { STORED_BYTES_A_TOKEN = 1024, LEAST_STORAGE_WAIT_MS = 50, LARGE_DEBT_MS = 60000 };

static const struct allowance {
    struct rate_rule rule;
    const char *what; /* Ends the sentence "too many ...". */
    int to_enter;     /* What a page sends on its way into a room. */
} allowances[] = {
    /* Ten times what a record player sends. */
    [RATE_MESSAGES] = {{600, 10}, "messages", 10},
    /* Above what someone hunting for a good opening does with F2. */
    [RATE_ROOM_CHANGES] = {{60, 100}, "requests", 3},
    [RATE_CHATS] = {{15, 700}, "chat messages", 0},
    [RATE_CURSORS] = {{30, 33}, "cursors", 0},
    /* A whole event may arrive from one address at once. */
    [RATE_NEW_GUESTS] = {{1100, 2000}, "new guests from this address", 0},
    [RATE_NEW_ROOMS] = {{400, 2000}, "new rooms from this address", 0},
    [RATE_WRONG_CODES] = {{60, 2000}, "wrong codes or passwords", 0},
    /* An address has many players' worth, so that one of them cannot use up the others'. Its pace
     * carries a crowd at ping-pong, which stores the most: 1.2 KB a second each. */
    [RATE_PLAYER_STORAGE] = {{16384, 16}, NULL, 0},
    [RATE_ADDRESS_STORAGE] = {{8 * 16384, 1}, NULL, 0},
    /* A player's while their address has none left: more than a person plays. */
    [RATE_LEAN_STORAGE] = {{16, 1000}, NULL, 0},
};

static bool take(const struct hub *hub, struct rate_bucket *bucket, int kind, int count,
                 struct refusal *why) {
    const struct allowance *allowance = &allowances[kind];
    if (!hub->settings.rate_limits || rate_take(bucket, allowance->rule, count, hub->now_ms))
        return true;
    int a_second = 1000 / allowance->rule.interval_ms;
    if (kind == RATE_MESSAGES)
        return refuse_past(why, a_second, "rate_limited", NULL,
                           "too many messages: at most %d a second", a_second);
    return refuse(why, "rate_limited", NULL, "too many %s; wait a moment", allowance->what);
}

bool allowances_take(const struct hub *hub, struct socket_rates *rates, enum socket_rate kind,
                     int count, struct refusal *why) {
    return take(hub, &rates->buckets[kind], (int)kind, count, why);
}

bool allowances_check_address(struct hub *hub, struct payer payer, enum address_rate kind,
                              struct refusal *why) {
    struct rate_bucket trial = *rate_table_numbered(hub->rates, kind, payer.address);
    return take(hub, &trial, (int)kind, 1, why);
}

bool allowances_take_of_address(struct hub *hub, struct payer payer, enum address_rate kind,
                                struct refusal *why) {
    const struct cluster_port *cluster = hub->ports.cluster;
    bool taken = take(hub, rate_table_numbered(hub->rates, kind, payer.address), (int)kind, 1, why);
    if (taken && cluster && kind == RATE_WRONG_CODES && hub->settings.rate_limits)
        cluster->share_wrong_code(cluster->self, payer.address);
    return taken;
}

void allowances_charge_address(struct hub *hub, struct payer payer, enum address_rate kind) {
    rate_charge(rate_table_numbered(hub->rates, kind, payer.address), allowances[kind].rule, 1,
                hub->now_ms);
}

int64_t allowances_owed_ms(struct hub *hub, struct payer payer, enum address_rate kind) {
    int64_t full_at_ms = rate_table_numbered(hub->rates, kind, payer.address)->full_at_ms;
    return full_at_ms > hub->now_ms ? full_at_ms - hub->now_ms : 0;
}

void allowances_owe_at_least(struct hub *hub, struct payer payer, enum address_rate kind,
                             int64_t owed_ms) {
    if (owed_ms > allowances_owed_ms(hub, payer, kind))
        rate_table_numbered(hub->rates, kind, payer.address)->full_at_ms = hub->now_ms + owed_ms;
}

void allowances_bequeath(struct hub *hub, struct payer payer, const struct socket_rates *rates) {
    for (enum socket_rate kind = 0; payer.player && kind < SOCKET_RATE_COUNT; kind++) {
        struct rate_rule rule = allowances[kind].rule;
        int64_t empty_ms = hub->now_ms + (int64_t)rule.burst * rule.interval_ms;
        int64_t full_at_ms = rates->buckets[kind].full_at_ms;
        if (full_at_ms <= hub->now_ms)
            continue;
        struct rate_bucket *left = rate_table_numbered(hub->rates, kind, payer.player);
        if (left->full_at_ms < full_at_ms)
            left->full_at_ms = full_at_ms < empty_ms ? full_at_ms : empty_ms;
    }
}

/* The two are added, or messages sent behind the `hello` would be a fresh burst. */
int64_t allowances_inherit(struct hub *hub, struct payer payer, struct socket_rates *rates) {
    int64_t longest_ms = 0;
    for (enum socket_rate kind = 0; hub->settings.rate_limits && kind < SOCKET_RATE_COUNT; kind++) {
        const struct allowance *allowance = &allowances[kind];
        struct rate_bucket *own = &rates->buckets[kind];
        int64_t owed_ms =
            rate_table_numbered(hub->rates, kind, payer.player)->full_at_ms - hub->now_ms;
        if (owed_ms <= 0)
            continue;
        own->full_at_ms = (own->full_at_ms > hub->now_ms ? own->full_at_ms : hub->now_ms) + owed_ms;
        int64_t wait_ms = rate_wait_ms(own, allowance->rule, allowance->to_enter, hub->now_ms);
        longest_ms = wait_ms > longest_ms ? wait_ms : longest_ms;
    }
    return longest_ms;
}

static int64_t debt_ms(struct hub *hub, uint64_t kind, uint64_t key) {
    return rate_wait_ms(rate_table_numbered(hub->rates, kind, key), allowances[kind].rule, 0,
                        hub->now_ms);
}

static void charge(struct hub *hub, uint64_t kind, uint64_t key, int tokens) {
    struct rate_bucket *bucket = rate_table_numbered(hub->rates, kind, key);
    rate_charge(bucket, allowances[kind].rule, tokens, hub->now_ms);
    int64_t paid_ms = hub->now_ms + rate_wait_ms(bucket, allowances[kind].rule, 0, hub->now_ms);
    if (paid_ms > hub->storage_debts_until_ms)
        hub->storage_debts_until_ms = paid_ms;
}

/* A move is a small part of a token: whoever completes one pays for it, which evens out. */
void allowances_charge_stored(struct hub *hub, size_t bytes) {
    int64_t tokens_before = hub->stored_bytes / STORED_BYTES_A_TOKEN;
    hub->stored_bytes += (int64_t)bytes;
    int tokens = (int)(hub->stored_bytes / STORED_BYTES_A_TOKEN - tokens_before);
    if (tokens == 0 || !hub->settings.rate_limits || !hub->payer.player)
        return;
    charge(hub, RATE_PLAYER_STORAGE, hub->payer.player, tokens);
    charge(hub, RATE_ADDRESS_STORAGE, hub->payer.address, tokens);
    if (debt_ms(hub, RATE_ADDRESS_STORAGE, hub->payer.address) > 0)
        charge(hub, RATE_LEAN_STORAGE, hub->payer.player, tokens);
}

/* An address's debt holds up its heavy players, and the rest only once it is a large one. */
static int64_t address_wait_ms(struct hub *hub, struct payer payer) {
    int64_t owed_ms = debt_ms(hub, RATE_ADDRESS_STORAGE, payer.address);
    if (owed_ms > LARGE_DEBT_MS)
        return owed_ms - LARGE_DEBT_MS;
    int64_t own_ms = owed_ms > 0 ? debt_ms(hub, RATE_LEAN_STORAGE, payer.player) : 0;
    return own_ms < owed_ms ? own_ms : owed_ms;
}

int64_t allowances_storage_wait_ms(struct hub *hub, struct payer payer) {
    if (hub->storage_debts_until_ms <= hub->now_ms || !payer.player)
        return 0;
    int64_t wait_ms = debt_ms(hub, RATE_PLAYER_STORAGE, payer.player);
    if (wait_ms == 0)
        wait_ms = address_wait_ms(hub, payer);
    return wait_ms > 0 && wait_ms < LEAST_STORAGE_WAIT_MS ? LEAST_STORAGE_WAIT_MS : wait_ms;
}
