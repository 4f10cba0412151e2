/* Counts what the transport turns away, and keeps the log lines about it few. */
#include "net/internal.h"

const char *net_refusal_code(enum net_refusal refusal) {
    static const char *const codes[NET_REFUSAL_COUNT] = {
        [NET_SERVER_FULL] = "server_full",   [NET_TOO_MANY_CONNECTIONS] = "too_many_connections",
        [NET_RATE_LIMITED] = "rate_limited", [NET_FOREIGN_ORIGIN] = "foreign_origin",
        [NET_BAD_REQUEST] = "bad_request",   [NET_SLOW_REQUEST] = "slow_request",
        [NET_SLOW_READER] = "slow_reader",   [NET_SILENT] = "silent",
        [NET_BAD_MESSAGE] = "bad_message"};
    return codes[refusal];
}

bool refusals_note(struct net *net, enum net_refusal refusal) {
    static const struct rate_rule lines = {.burst = 20, .interval_ms = 5000};
    net->stats.refusals[refusal]++;
    return rate_take(&net->log_budgets[refusal], lines, 1, net_now_ms(net));
}
