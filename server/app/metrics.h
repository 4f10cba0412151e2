/* The Prometheus text of /metrics. It holds counts alone: no room code, name or address. */
#ifndef APP_METRICS_H
#define APP_METRICS_H

#include "app/workers.h"
#include "net/net.h"
#include "store/store.h"
#include "webhook/webhook.h"

enum { LAG_BUCKET_COUNT = 8 };

/* How late the loop's timer fires. A zeroed struct is empty. */
struct loop_lag {
    uint64_t buckets[LAG_BUCKET_COUNT], count;
    int64_t total_ms;
};

struct metrics_sources {
    const struct net *net;
    const struct hub *hub;
    struct store *store;
    const struct workers *workers;
    const struct webhook *webhook; /* Or NULL. */
    const struct loop_lag *lag;
    int64_t started_unix_ms;
};

void loop_lag_note(struct loop_lag *lag, int64_t late_ms);
void metrics_write(const struct metrics_sources *sources, struct buffer *out);

#endif
